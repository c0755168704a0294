import type { EntityClusterHealth } from 'backstage-plugin-reconciliation-health-common';

/** Why this cluster may hold more of an entity than it shows. */
export function whyInDoubt(cluster: EntityClusterHealth): string | undefined {
  if (cluster.stale)
    return `Cluster ${cluster.name} has no current reading.${
      cluster.error ? ` ${cluster.error}` : ''
    }`;
  const gap = cluster.notChecked.find(({ needed }) => needed);
  return gap && `${gap.kind} was not read in cluster ${cluster.name}.`;
}
