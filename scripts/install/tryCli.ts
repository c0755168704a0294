import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { freePort, kinds, type Lab } from 'reconciliation-health-lab';
import { inRepository } from '../util/inRepository';
import type { Scope } from '../util/Scope';
import { runProcess, startProcess } from '../util/startProcess';
import { readGuide } from './readGuide';
import { Workplace } from '../util/Workplace';

/** Installs the CLI in each way that its page gives, each time into a folder that holds only a dump. */
export async function tryCli(scope: Scope, lab: Lab): Promise<void> {
  const items = await lab.list({ ...kinds.job, namespace: 'failed-teardown' });
  const ways = readGuide('cli.md').filter(({ section }) =>
    section.startsWith('From '),
  );
  if (ways.length !== 2) throw new Error('cli.md should give two ways');
  const GIT_URL = await serveLastCommit(scope);
  for (const { section, text } of ways) {
    const place = new Workplace(scope, 'cli', { GIT_URL });
    writeFileSync(join(place.dir, 'dump.yaml'), JSON.stringify(items));
    // The last command ends with 1 because of the finding.
    const output = await place.run(section, `${text.trim()} || [ $? = 1 ]`);
    if (!output.includes('job.failed'))
      throw new Error(`The CLI did not find the failed Job:\n${output}`);
  }
}

/** Yarn takes no `file:` URL for a repository, so a copy is served on loopback. */
async function serveLastCommit(scope: Scope): Promise<string> {
  const served = scope.temporaryDirectory('git');
  const port = await freePort();
  startProcess(scope, [
    'git',
    'daemon',
    '--listen=127.0.0.1',
    `--port=${port}`,
    `--base-path=${served}`,
    '--export-all',
  ]);
  await runProcess(scope, 'git clone', [
    'git',
    'clone',
    '--quiet',
    '--bare',
    inRepository(),
    join(served, 'repository.git'),
  ]);
  return `git://127.0.0.1:${port}/repository.git`;
}
