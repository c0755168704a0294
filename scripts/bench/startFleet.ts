import { connectDirectly } from 'backstage-plugin-reconciliation-health-node';
import { startApiServerAlone } from 'reconciliation-health-lab';
import { progress } from '../util/output';
import type { Scope } from '../util/Scope';
import { count, megabytes } from './figures';
import { listEverything } from './fleet/listEverything';
import { seedFleet } from './fleet/seedFleet';
import { watchedResources } from './fleet/watchedResources';

/** Starts the lab's API server, fills it, and reads back what it made of the objects. */
export async function startFleet(scope: Scope, components: number) {
  progress('Starting the lab’s API server');
  const dir = scope.temporaryDirectory('bench-lab');
  const lab = await scope.own(
    () =>
      startApiServerAlone({
        dir,
        onProgress: progress,
        onCrash(error) {
          throw error;
        },
      }),
    started => started.stop(),
  );
  progress(`Creating ${count(components)} components`);
  await seedFleet(lab.client, components);

  const connection = await connectDirectly(lab.connection);
  const resources = await watchedResources(connection);
  const items = await listEverything(connection, resources);
  const { gitVersion } = await lab.client.json<{ gitVersion: string }>(
    '/version',
  );
  const description =
    `Kubernetes ${gitVersion} with ${count(components)} components: ` +
    `${count(items.flat().length)} objects, ${megabytes(
      JSON.stringify(items).length,
    )} of JSON`;
  progress(description);
  return { lab, sample: { resources, items }, description };
}
