import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { load } from 'js-yaml';

/** How the example app describes the lab's PlatformApp and DataBox. */
export function exampleKinds() {
  return load(
    readFileSync(join(__dirname, '../../../../app-config.yaml'), 'utf8'),
  ).reconciliationHealth.kinds;
}
