import type { ClusterScanStatus } from 'backstage-plugin-reconciliation-health-common';
import type { Status } from '../components/common/Status';

export function statusOfScan(cluster: ClusterScanStatus): Status {
  if (cluster.missing) return { look: 'offline', label: 'Missing' };
  if (!cluster.scannable) return { look: 'unknown', label: 'Not scanned' };
  if (!cluster.observedAt) return { look: 'offline', label: 'Never read' };
  if (cluster.stale) return { look: 'offline', label: 'Stale' };
  if (cluster.error) return { look: 'warning', label: 'Last scan failed' };
  return { look: 'ok', label: 'Up to date' };
}
