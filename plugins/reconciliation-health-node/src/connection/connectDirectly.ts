import type { ClusterConnection } from './ClusterConnection';
import { DirectEndpoints } from './DirectEndpoints';
import type { DirectOptions } from './DirectOptions';
import { HttpConnection } from './HttpConnection';
import { loadClusterConfig } from './loadClusterConfig';

/**
 * Checks the options and sends nothing yet. Rotated credentials are picked up while the connection lives.
 * @public
 */
export async function connectDirectly(
  options: DirectOptions,
): Promise<ClusterConnection> {
  const config = await loadClusterConfig(options);
  return new HttpConnection(new DirectEndpoints(options, config));
}
