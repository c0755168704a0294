import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { kinds, type Lab } from 'reconciliation-health-lab';
import { inRepository } from '../util/inRepository';
import type { Scope } from '../util/Scope';
import { readGuide } from './readGuide';
import { Workplace } from './Workplace';

/** Installs the CLI in each way that its page gives, each time into a folder that holds only a dump. */
export async function tryCli(scope: Scope, lab: Lab): Promise<void> {
  const items = await lab.list({ ...kinds.job, namespace: 'failed-teardown' });
  const ways = readGuide('cli.md').filter(({ section }) =>
    section.startsWith('From '),
  );
  if (ways.length !== 2) throw new Error('cli.md should give two ways');
  for (const { section, text } of ways) {
    const place = new Workplace(scope, 'cli', {
      GIT_URL: `git+file://${inRepository()}`,
    });
    writeFileSync(join(place.dir, 'dump.yaml'), JSON.stringify(items));
    // The last command ends with 1 because of the finding.
    const output = await place.run(section, `${text.trim()} || [ $? = 1 ]`);
    if (!output.includes('job.failed'))
      throw new Error(`The CLI did not find the failed Job:\n${output}`);
  }
}
