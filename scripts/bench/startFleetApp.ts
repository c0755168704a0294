import { writeFileSync } from 'node:fs';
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
import { CLUSTER_NAME, componentsUpTo } from './fleet/naming';
import { PluginDatabase } from './PluginDatabase';
import type { ProbeLog } from './ProbeLog';
import { startMeasured } from './startMeasured';

const TIMEOUT_MS = 900_000;

export interface FleetApp {
  guest: GuestClient;
  database: PluginDatabase;
  probe: ProbeLog;
}

/** The example backend, with its catalog, sign-in and policy, on PostgreSQL. Resolves once the fleet is scanned. */
export async function startFleetApp(
  bench: Bench,
  { cluster, components }: { cluster: ClusterAccess; components: number },
): Promise<FleetApp> {
  progress(`Starting Backstage with ${count(components)} entities`);
  const database = bench.scope.own(
    () => new PluginDatabase(bench.postgres),
    opened => opened.close(),
  );
  const dir = bench.scope.temporaryDirectory('bench-app');
  const port = await freePort();
  const url = `http://127.0.0.1:${port}`;
  const [entitiesFile, configFile] = ['entities.yaml', 'config.yaml'].map(
    name => join(dir, name),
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
      backend: { baseUrl: url, listen: { port }, database: database.config },
      catalog: {
        // Processing the entities over and over would load the process at random times.
        processingInterval: { hours: 24 },
        locations: [inRepository('examples/org.yaml'), entitiesFile].map(
          target => ({ type: 'file', target }),
        ),
      },
      kubernetes: kubernetesPluginConfig({ name: CLUSTER_NAME, ...cluster }),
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
  return { guest, database, probe };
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
  await assertScanIsRight(database, components);
  return guest;
}
