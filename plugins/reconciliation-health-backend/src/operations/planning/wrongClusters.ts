import { readClusterId } from 'backstage-plugin-reconciliation-health-node';
import type { PlanNote } from 'reconciliation-health-engine';
import { ClusterStore } from '../../database/ClusterStore';
import { obstacleTo } from '../../setup/obstacleTo';
import type { ReadServices } from './readClusters';

/** An action must stay possible while the scan's way to the cluster hangs. */
const PATIENCE_MS = 5000;

/**
 * A blocker for each of these clusters whose credential for actions leads elsewhere than its scan does. The plan would
 * change another cluster's objects, or find none and call the component deleted. Only two answers that differ block.
 */
export async function wrongClusters(
  { actionClusters, db, readOnlyClusters }: ReadServices,
  names: readonly string[],
): Promise<PlanNote[]> {
  const scanned = (await new ClusterStore(db).list()).filter(
    cluster => names.includes(cluster.name) && !obstacleTo(cluster, true),
  );
  const notes = await Promise.all(
    scanned.map(async ({ name }) => {
      const [actedOn, read] = await Promise.all(
        [actionClusters, readOnlyClusters].map(pool =>
          pool
            .get(name)
            .then(({ connection }) =>
              readClusterId(connection, AbortSignal.timeout(PATIENCE_MS)),
            )
            .catch(() => undefined),
        ),
      );
      if (!actedOn || !read || actedOn === read) return [];
      const message = `The credential for actions in \`${name}\` leads to another cluster than the one that is scanned under that name. An administrator can correct it in \`reconciliationHealth.actions.clusters\`.`;
      return [{ code: 'wrong-cluster', message }];
    }),
  );
  return notes.flat();
}
