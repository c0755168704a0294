import type { OtherCluster } from 'reconciliation-health-engine';
import type { ClusterConnection } from '../connection/ClusterConnection';

/**
 * Another cluster that a plan may reach into.
 * @public
 */
export interface FurtherCluster
  extends Pick<OtherCluster, 'identity' | 'whyNoActions'> {
  /** Called only once something is to be read there. The caller keeps the connection, and closes it. */
  connect(): Promise<ClusterConnection>;
}
