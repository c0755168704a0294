import type { Settings } from '../config/Settings';
import type { ListedCluster } from '../database/ClusterStore';

/**
 * The clusters that there should be. Without a listing from the Kubernetes plugin, what was known from it stands.
 */
export function mergeClusters(
  configured: Settings['clusters'],
  listed: readonly ListedCluster[] | undefined,
  known: readonly ListedCluster[],
): Map<string, ListedCluster> {
  const clusters = new Map<string, ListedCluster>();
  for (const cluster of listed ?? known) {
    if (cluster.source === 'kubernetes') clusters.set(cluster.name, cluster);
  }
  for (const { name, exclude, direct } of configured.values()) {
    const proxied = (listed ?? known).find(cluster => cluster.name === name);
    const unscannableReason = direct ? undefined : proxied?.unscannableReason;
    if (exclude) clusters.delete(name);
    else clusters.set(name, { name, source: 'config', unscannableReason });
  }
  return clusters;
}
