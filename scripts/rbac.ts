import { readFileSync, writeFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { chartFiles } from './rbac/chartFiles';
import { manifestFiles } from './rbac/manifestFiles';
import { inRepository } from './util/inRepository';
import { runCommand } from './util/runCommand';

runCommand(async () => {
  const { check } = parseArgs({
    options: { check: { type: 'boolean', default: false } },
  }).values;
  for (const [file, text] of Object.entries({
    ...chartFiles(),
    ...manifestFiles(),
  })) {
    if (!check) writeFileSync(inRepository(file), text);
    else if (readFileSync(inRepository(file), 'utf8') !== text)
      throw new Error(`${file} is out of date. Run ./yarnw rbac.`);
  }
  return 0;
});
