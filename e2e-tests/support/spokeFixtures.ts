import { freePort, type Lab } from 'reconciliation-health-lab';
import { startApp } from '../../scripts/app/startApp';
import { provideSpoke } from '../../scripts/clusters/provideSpoke';
import { showLabAndSpoke } from '../../scripts/clusters/showLab';
import { inRepository } from '../../scripts/util/inRepository';
import { Scope } from '../../scripts/util/Scope';
import { test } from './fixtures';

const START_TIMEOUT_MS = 400_000;

/** Adds a spoke to the shared lab, and sends `page` and `guest` to a second Backstage that knows both clusters. */
export const spokeTest = test.extend<
  object,
  { spoke: Lab; spokeAppUrl: string }
>({
  spoke: [
    async ({ lab }, use) => use(await provideSpoke(lab)),
    { scope: 'worker', timeout: START_TIMEOUT_MS },
  ],

  spokeAppUrl: [
    async ({ lab, spoke }, use) => {
      const scope = new Scope();
      try {
        const { url, crash } = await startApp(scope, {
          port: await freePort(),
          logDir: inRepository('.lab/browser-tests/spoke'),
          cluster: Promise.resolve(showLabAndSpoke(lab, spoke)),
        });
        // It also rejects when the scope ends the app.
        crash.catch(() => {});
        await use(url);
      } finally {
        await scope.close();
      }
    },
    { scope: 'worker', timeout: START_TIMEOUT_MS },
  ],

  baseURL: ({ spokeAppUrl }, use) => use(spokeAppUrl),
});
