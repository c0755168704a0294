import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';

/** How the example app describes the lab's PlatformApp and DataBox. */
export function exampleKinds() {
  return parse(
    readFileSync(join(__dirname, '../../../../app-config.yaml'), 'utf8'),
  ).reconciliationHealth.kinds;
}
