import { Server } from 'node:net';
import { schedulerServiceFactory } from '@backstage/backend-defaults/scheduler';
import { createBackendModule } from '@backstage/backend-plugin-api';
import {
  mockCredentials,
  mockServices,
  startTestBackend,
} from '@backstage/backend-test-utils';
import catalogPlugin from '@backstage/plugin-catalog-backend';
import templateKindModule from '@backstage/plugin-catalog-backend-module-scaffolder-entity-model';
import scaffolderPlugin from '@backstage/plugin-scaffolder-backend';
import { scaffolderActionsExtensionPoint } from '@backstage/plugin-scaffolder-node';
import { planChecksExtensionPoint } from 'backstage-plugin-reconciliation-health-node/checks';
import { waitFor } from 'reconciliation-health-lab';
import { reconciliationHealthModule } from '../reconciliationHealthModule';

export const OWNER = 'user:default/owner';

function moduleWith(actions) {
  return createBackendModule({
    pluginId: 'scaffolder',
    moduleId: 'stand-ins',
    register: env =>
      env.registerInit({
        deps: { scaffolder: scaffolderActionsExtensionPoint },
        init: async ({ scaffolder }) => scaffolder.addActions(...actions),
      }),
  });
}

function checkingModule(check) {
  return createBackendModule({
    pluginId: 'reconciliation-health',
    moduleId: 'check',
    register: env =>
      env.registerInit({
        deps: { checks: planChecksExtensionPoint },
        init: async ({ checks }) => checks.addCheck(check),
      }),
  });
}

/** The real catalog, scaffolder and plugin in one backend, on loopback. */
export async function startScaffolder(
  healthPlugin,
  config,
  moreActions,
  planCheck,
) {
  const { listen } = Server.prototype;
  const spy = jest
    .spyOn(Server.prototype, 'listen')
    .mockImplementation(function loopback(port, _everyInterface, ready) {
      return listen.call(this, port, '127.0.0.1', ready);
    });
  const backend = await startTestBackend({
    features: [
      catalogPlugin,
      templateKindModule,
      scaffolderPlugin,
      healthPlugin,
      reconciliationHealthModule,
      moduleWith(moreActions),
      checkingModule(planCheck),
      schedulerServiceFactory,
      mockServices.rootConfig.factory({ data: config }),
      mockServices.rootLogger.factory({ level: 'none' }),
    ],
  }).finally(() => spy.mockRestore());

  async function api(path, body?, as = mockCredentials.user.header(OWNER)) {
    const response = await fetch(
      `http://127.0.0.1:${backend.server.port()}/api/${path}`,
      {
        method: body ? 'POST' : 'GET',
        headers: { authorization: as, 'content-type': 'application/json' },
        body: body && JSON.stringify(body),
      },
    );
    if (!response.ok) throw new Error(await response.text());
    return response.json();
  }

  async function start(name, values, as?) {
    const { id } = await api(
      'scaffolder/v2/tasks',
      { templateRef: `template:default/${name}`, values },
      as,
    );
    const path = `scaffolder/v2/tasks/${id}`;
    const log = async () =>
      (await api(`${path}/events`)).map(({ body }) => body.message).join('\n');
    const status = async () => (await api(path)).status;
    return {
      cancel: () => api(`${path}/cancel`, {}),
      logs: text =>
        waitFor(
          `"${text}" in the log`,
          async () => {
            const lines = await log();
            if (!lines.includes(text)) throw new Error(lines);
            return lines;
          },
          60_000,
        ),
      async end() {
        await waitFor(
          'the task to end',
          async () => {
            if (['open', 'processing'].includes(await status()))
              throw new Error(await log());
            return true;
          },
          90_000,
        );
        return { status: await status(), log: await log() };
      },
    };
  }

  return {
    api,
    start,
    run: async (name, values, as?) => (await start(name, values, as)).end(),
    stop: () => backend.stop(),
  };
}
