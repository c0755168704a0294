import { readFileSync } from 'node:fs';
import { Server } from 'node:net';
import { schedulerServiceFactory } from '@backstage/backend-defaults/scheduler';
import {
  coreServices,
  createServiceFactory,
} from '@backstage/backend-plugin-api';
import {
  mockCredentials,
  mockServices,
  startTestBackend,
} from '@backstage/backend-test-utils';
import { catalogServiceRef } from '@backstage/plugin-catalog-node';
import { catalogServiceMock } from '@backstage/plugin-catalog-node/testUtils';
import { signalsServiceRef } from '@backstage/plugin-signals-node';
import Ajv from 'ajv/dist/2020';
import { waitFor } from 'reconciliation-health-lab';
import { load } from 'js-yaml';
import { openApiPath } from '../service/createRouter';
import { reconciliationHealthPlugin } from '../service/plugin';

const { components } = load(readFileSync(openApiPath, 'utf8'));
const ajv = new Ajv({
  strict: false,
  validateFormats: false,
}).addSchema({ components }, 'api');

export function assertAsSpecified(schema, body) {
  if (!ajv.validate(`api#/components/schemas/${schema}`, body)) {
    throw new Error(
      `Not as in openapi.yaml, which ./yarnw openapi updates: ${JSON.stringify([
        ajv.errors,
        body,
      ])}`,
    );
  }
  return body;
}

export function provide(service, value) {
  return createServiceFactory({ service, deps: {}, factory: () => value });
}

function recordingLogger(lines) {
  const log = (message, meta) =>
    lines.push(`${message} ${JSON.stringify(meta)}`);
  const logger = {
    error(message, meta) {
      log(message, meta);
      // The answer withholds its cause, which a failed test needs.
      // eslint-disable-next-line no-console
      if (message.includes('status 500')) console.error(message, meta);
    },
    warn: log,
    info: log,
    debug: log,
    child: () => logger,
  };
  return logger;
}

/** Backstage's test backend listens on every interface, and has no option for that. */
function bindNextServerToLoopback() {
  let server;
  const spy = jest.spyOn(Server.prototype, 'listen');
  spy.mockImplementation(function onLoopback(port, _host, onListening) {
    spy.mockRestore();
    server = this.listen(port, '127.0.0.1', onListening);
    // On a loaded machine, the backend's calls to itself could meet a socket that is just being closed as idle.
    server.keepAliveTimeout = 0;
    return server;
  });
  return async pluginId =>
    `http://127.0.0.1:${server.address().port}/api/${pluginId}`;
}

/** The plugin on loopback, with the real scheduler. `entities` may be changed while it runs. */
export async function startBackend({
  db,
  config = {},
  entities = [],
  features = [],
  catalog = {},
  httpAuth = mockServices.httpAuth.factory({
    defaultCredentials: mockCredentials.none(),
  }),
  withoutServices = [],
}) {
  const getBaseUrl = bindNextServerToLoopback();
  const logs = [];
  const signals = [];
  const current = () => catalogServiceMock({ entities });

  const backend = await startTestBackend({
    features: [
      reconciliationHealthPlugin,
      ...features,
      schedulerServiceFactory,
      mockServices.rootConfig.factory({ data: config }),
      provide(coreServices.discovery, {
        getBaseUrl,
        getExternalBaseUrl: getBaseUrl,
      }),
      httpAuth,
      provide(coreServices.database, mockServices.database({ knex: db })),
      provide(coreServices.rootLogger, recordingLogger(logs)),
      provide(signalsServiceRef, {
        publish: async signal => signals.push(signal),
      }),
      provide(catalogServiceRef, {
        getEntityByRef: ref => current().getEntityByRef(ref),
        queryEntities: request => current().queryEntities(request),
        getEntitiesByRefs: request => current().getEntitiesByRefs(request),
        getEntityFacets: request => current().getEntityFacets(request),
        ...catalog,
      }),
    ].filter(
      one => features.includes(one) || !withoutServices.includes(one.service),
    ),
  });

  const get = async (path, authorization = mockCredentials.user.header()) =>
    fetch(`${await getBaseUrl('reconciliation-health')}${path}`, {
      headers: authorization ? { authorization } : {},
    });

  async function read(name, route, schema) {
    const response = await get(`/entities/component/default/${name}/${route}`);
    return assertAsSpecified(schema, await response.json());
  }

  const health = name => read(name, 'health', 'EntityHealth');
  const autoscalers = name => read(name, 'autoscalers', 'EntityAutoscalers');

  const syncCatalog = async () =>
    fetch(
      `${await getBaseUrl(
        'reconciliation-health',
      )}/.backstage/scheduler/v1/tasks/sync-entities/trigger`,
      {
        method: 'POST',
        headers: { authorization: mockCredentials.service.header() },
      },
    );

  const healthOnce = (name, holds) =>
    waitFor(
      `${name} to satisfy ${holds}`,
      async () => {
        const body = await health(name);
        if (!holds(body)) throw new Error(JSON.stringify(body));
        return body;
      },
      30_000,
    );

  return {
    autoscalers,
    getBaseUrl,
    syncCatalog,
    get,
    health,
    healthOnce,
    logs,
    signals,
    stop: () => backend.stop(),
  };
}
