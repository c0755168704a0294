import type { ClusterScanStatus } from 'backstage-plugin-reconciliation-health-common';
import type { ListedCluster, StoredCluster } from '../database/ClusterStore';

/** Whether a cluster can be read, and why not, as every answer says it. */
export function standingOf(
  cluster: StoredCluster,
): Pick<ClusterScanStatus, 'scannable' | 'missing' | 'error'> {
  const { missingSince, unscannableReason, error } = cluster;
  const scannable = unscannableReason === undefined;
  return missingSince === undefined
    ? { scannable, error: unscannableReason ?? error }
    : { scannable, missing: true, error: whyMissing(cluster) };
}

export function whyMissing({ listedFrom }: ListedCluster): string {
  return (
    `${
      listedFrom
        ? 'The Kubernetes plugin no longer lists this cluster, and nothing proves that it is gone.'
        : 'The config names this cluster, but the Kubernetes plugin does not list it.'
    } If it should be listed, that plugin’s log may say why it is not. If it is gone, an administrator can add it to ` +
    'reconciliationHealth.clusters with exclude: true.'
  );
}
