import type { ClusterFacts } from 'reconciliation-health-engine';
import { isPerUserRefusal } from '../clusters/proxyAccessFor';
import { standingOf } from '../clusters/standingOf';
import type { StoredCluster } from '../database/ClusterStore';

/** Why a cluster is not read at all. The check must then send it nothing through the Kubernetes plugin either. */
export function obstacleTo(
  cluster: StoredCluster | undefined,
  isListed: boolean,
): ClusterFacts['obstacle'] {
  if (!cluster) return { type: isListed ? 'not-scanned' : 'not-listed-yet' };
  const { missing, scannable, error: reason = '' } = standingOf(cluster);
  if (missing) return { type: 'missing', reason };
  if (scannable) return undefined;
  return {
    type: isPerUserRefusal(reason) ? 'user-only' : 'unscannable',
    reason,
  };
}
