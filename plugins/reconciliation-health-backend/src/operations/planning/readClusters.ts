import { readForPlan } from 'backstage-plugin-reconciliation-health-node';
import type { Knex } from 'knex';
import type { ReadNeed, Snapshot } from 'reconciliation-health-engine';
import { clusterObstacle } from '../../access/obstacleTo';
import type { ActionClusters } from '../../clusters/ActionClusters';
import { listClusterIdentities } from '../../clusters/listClusterIdentities';
import type { ReadOnlyClusters } from '../../clusters/ReadOnlyClusters';
import type { Settings } from '../../config/Settings';

export interface ReadServices {
  actionClusters: ActionClusters;
  db: Knex;
  readOnlyClusters: ReadOnlyClusters;
  settings: Settings;
}

/** Fresh reads for a plan in `cluster`, and in each other cluster that `decide` asks about. */
export async function readClusters<T extends { needs: readonly ReadNeed[] }>(
  services: ReadServices,
  where: { cluster: string; entityClusters?: string[] },
  decide: (snapshot: Snapshot) => T,
  options: {
    needs?: readonly ReadNeed[];
    signal?: AbortSignal;
    customKinds?: readonly string[];
  },
): Promise<{ result: T; snapshot: Snapshot }> {
  const { actionClusters, readOnlyClusters, settings } = services;
  const identities = await listClusterIdentities(services);
  const others = identities
    .filter(({ name }) => name !== where.cluster)
    .map(identity => {
      const { name } = identity;
      const pool = settings.actions.clusters.has(name)
        ? actionClusters
        : readOnlyClusters;
      const obstacle = clusterObstacle(
        name,
        settings.actions,
        where.entityClusters,
        settings.kubernetes.locatesByRelation,
      );
      return {
        identity,
        whyNoActions: obstacle && `${obstacle.reason} ${obstacle.remedy}`,
        connect: async () => (await pool.get(name)).connection,
      };
    });
  const { connection } = await actionClusters.get(where.cluster);
  return readForPlan(connection, decide, {
    ...options,
    identity: identities.find(({ name }) => name === where.cluster),
    others,
  });
}
