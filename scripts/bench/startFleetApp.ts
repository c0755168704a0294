import { randomBytes } from 'node:crypto';
import { appendFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { PLUGIN_ID } from 'backstage-plugin-reconciliation-health-common';
import { freePort, waitFor } from 'reconciliation-health-lab';
import { GuestClient } from '../app/GuestClient';
import { kubernetesPluginConfig } from '../clusters/kubernetesPluginConfig';
import { inRepository } from '../util/inRepository';
import { progress } from '../util/output';
import { assertScanIsRight } from './assertScanIsRight';
import type { Bench, ClusterAccess } from './Bench';
import { count } from './figures';
import { entityOf } from './fleet/entityOf';
import { CLUSTER_NAME, Component, componentsUpTo } from './fleet/naming';
import {
  DatabaseAddress,
  newDatabasesOn,
  PluginDatabase,
} from './PluginDatabase';
import type { ProbeLog } from './ProbeLog';
import { startMeasured } from './startMeasured';

const TIMEOUT_MS = 900_000;

export interface FleetApp {
  guest: GuestClient;
  database: PluginDatabase;
  probe: ProbeLog;
  /** Resolves once the catalog serves it. */
  register(component: Component): Promise<void>;
}

export interface Fleet {
  cluster: ClusterAccess;
  components: number;
  /** By default new ones, on PostgreSQL. */
  databases?: DatabaseAddress;
  /** Turns actions on. */
  actor?: ClusterAccess;
}

/** The example backend, with its catalog, sign-in and policy. Resolves once the fleet is scanned. */
export async function startFleetApp(
  bench: Bench,
  {
    cluster,
    components,
    databases = newDatabasesOn(bench.postgres),
    actor,
  }: Fleet,
): Promise<FleetApp> {
  progress(`Starting Backstage with ${count(components)} entities`);
  const database = bench.scope.own(
    () => new PluginDatabase(databases),
    opened => opened.close(),
  );
  const dir = bench.scope.temporaryDirectory('bench-app');
  const port = await freePort();
  const token = randomBytes(24).toString('hex');
  const url = `http://127.0.0.1:${port}`;
  const [entitiesFile, lateEntitiesFile, configFile] = [
    'entities.yaml',
    'late.yaml',
    'config.yaml',
  ].map(name => join(dir, name));
  writeFileSync(
    lateEntitiesFile,
    JSON.stringify({
      apiVersion: 'backstage.io/v1alpha1',
      kind: 'Group',
      metadata: { name: 'latecomers' },
      spec: { type: 'team', children: [] },
    }),
  );
  const entities = componentsUpTo(components).map(entityOf);
  writeFileSync(
    entitiesFile,
    entities.map(entity => JSON.stringify(entity)).join('\n---\n'),
  );
  writeFileSync(
    configFile,
    JSON.stringify({
      app: { baseUrl: url },
      backend: {
        baseUrl: url,
        listen: { port },
        database: database.config,
        auth: {
          externalAccess: [
            { type: 'static', options: { token, subject: 'bench' } },
          ],
        },
      },
      catalog: {
        // Processing the entities over and over would load the process at random times.
        processingInterval: { hours: 24 },
        locations: [
          inRepository('examples/org.yaml'),
          entitiesFile,
          lateEntitiesFile,
        ].map(target => ({ type: 'file', target })),
      },
      kubernetes: kubernetesPluginConfig({ name: CLUSTER_NAME, ...cluster }),
      ...(actor && {
        reconciliationHealth: {
          actions: {
            encryptionKey: randomBytes(32).toString('base64'),
            clusters: [{ name: CLUSTER_NAME, ...actor }],
          },
        },
      }),
    }),
  );

  const configs = [inRepository('app-config.yaml'), configFile];
  const { exitCode, failure, probe } = startMeasured(bench, {
    name: `backstage-${components}`,
    args: ['src/index.ts', ...configs.flatMap(file => ['--config', file])],
    cluster,
  });
  const guest = await Promise.race([
    whenScanned(url, database, components),
    exitCode.then(() => undefined),
  ]);
  if (!guest) throw failure('The backend');
  if (!actor) await assertScanIsRight(database, components);
  return {
    guest,
    database,
    probe,
    async register(component) {
      appendFileSync(
        lateEntitiesFile,
        `\n---\n${JSON.stringify(entityOf(component))}`,
      );
      await fetch(`${url}/api/catalog/refresh`, {
        method: 'POST',
        headers: {
          Authorization: `Bearer ${token}`,
          'Content-Type': 'application/json',
        },
        body: JSON.stringify({ entityRef: 'group:default/latecomers' }),
      });
      await waitFor(
        'the catalog',
        async () =>
          (
            await guest.fetch(
              `/api/catalog/entities/by-name/component/default/${component.name}`,
            )
          ).ok,
      );
    },
  };
}

async function whenScanned(
  url: string,
  database: PluginDatabase,
  components: number,
): Promise<GuestClient> {
  const eventually = <T>(what: string, check: () => Promise<T>) =>
    waitFor(what, check, TIMEOUT_MS);
  const guest = await eventually('the backend', () => GuestClient.signIn(url));
  await eventually('the catalog', async () => {
    const { totalItems } = await guest.json<{ totalItems: number }>(
      '/api/catalog/entities/by-query?filter=kind=component&limit=0',
    );
    return totalItems === components;
  });
  // Saves waiting up to a minute for its next run.
  await eventually('a sync of the entities', async () => {
    const task = `/api/${PLUGIN_ID}/.backstage/scheduler/v1/tasks/sync-entities`;
    return (await guest.post(`${task}/trigger`, {})).ok;
  });
  await eventually(
    'the scan',
    async () =>
      (await database.count('entities')) === components && database.isScanned(),
  );
  return guest;
}
