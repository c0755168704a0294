import { mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { freePort } from 'reconciliation-health-lab';
import { Scope } from '../../scripts/util/Scope';
import { Command } from './Command';
import { test } from './fixtures';

interface CommandFixtures {
  scope: Scope;
  /** Runs `./yarnw start` on a free port, with a state folder of its own. */
  start(args?: string[], env?: NodeJS.ProcessEnv): Promise<Command>;
}

export const commandTest = test.extend<CommandFixtures, { tempDir: string }>({
  // Shared, since tsx keeps what it has compiled in the temporary folder.
  tempDir: [
    // eslint-disable-next-line no-empty-pattern
    async ({}, use) => {
      const scope = new Scope();
      await use(scope.temporaryDirectory('commands'));
      await scope.close();
    },
    { scope: 'worker' },
  ],

  // eslint-disable-next-line no-empty-pattern
  scope: async ({}, use) => {
    const scope = new Scope();
    await use(scope);
    await scope.close();
  },

  start: ({ scope, tempDir }, use) =>
    use(async (args = [], env = {}) => {
      const dir = mkdtempSync(join(tempDir, 'start-'));
      const defaults = ['--port', String(await freePort()), '--state-dir', dir];
      return scope.own(
        () => new Command(['start', ...defaults, ...args], tempDir, env),
        command => command.stop('SIGTERM'),
      );
    }),
});
