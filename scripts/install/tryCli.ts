import assert from 'node:assert/strict';
import { kinds, type Lab } from 'reconciliation-health-lab';
import { inRepository } from '../util/inRepository';
import type { Scope } from '../util/Scope';
import { Workplace } from '../util/Workplace';
import { readGuide } from './readGuide';

const trials = [
  ['diagnose dump.yaml', /job\.failed/],
  ['diagnose --kubeconfig "$LAB"', /job\.failed/],
  ['doctor --kubeconfig "$LAB"', /Nothing that was checked needs a fix/],
] as const;

/** Installs the CLI in each way that its page gives, each time into a folder that holds only a dump. */
export async function tryCli(scope: Scope, lab: Lab): Promise<void> {
  const items = await lab.list({ ...kinds.job, namespace: 'failed-teardown' });
  const ways = readGuide('cli.md').filter(({ section }) =>
    section.startsWith('From '),
  );
  assert.equal(ways.length, 2, 'cli.md should give two ways');
  for (const { section, text } of ways) {
    const place = new Workplace(scope, 'cli', {
      GIT_URL: `git+file://127.0.0.1${inRepository()}`,
      LAB: lab.kubeconfig('reader'),
    });
    place.write('dump.yaml', JSON.stringify(items));
    for (const [args, expected] of trials) {
      // The last command ends with 1 because of the finding.
      const output = await place.run(
        `${section}: ${args}`,
        `${text.trim().replace('diagnose dump.yaml', args)} || [ $? = 1 ]`,
      );
      assert.match(output, expected);
    }
  }
}
