import { redact } from 'reconciliation-health-engine';
import type { ClusterConnection } from './ClusterConnection';
import { ClusterRequestError } from './ClusterRequestError';
import { messageOf } from './failures';
import { HttpConnection } from './HttpConnection';

/**
 * Reaches a cluster through the proxy of Backstage's Kubernetes plugin, with that plugin's credentials.
 * @public
 */
export function connectThroughProxy(options: {
  clusterName: string;
  /** The base URL of the `kubernetes` plugin. */
  getBaseUrl(): Promise<string>;
  /** A Backstage token for the `kubernetes` plugin. Asked for on every request. */
  getToken(): Promise<string>;
  /**
   * The `Authorization` that the cluster is to get in place of that plugin's credential, where an empty one is none.
   * Asked for on every request, and nothing is sent if it throws.
   */
  getClusterAuthorization?(): Promise<string | undefined>;
}): ClusterConnection {
  return new HttpConnection({
    async get() {
      try {
        const authorization = await options.getClusterAuthorization?.();
        return {
          baseUrl: `${await options.getBaseUrl()}/proxy`,
          headers: {
            Authorization: `Bearer ${await options.getToken()}`,
            'Backstage-Kubernetes-Cluster': options.clusterName,
            ...(authorization !== undefined && {
              'Backstage-Kubernetes-Authorization': authorization,
            }),
          },
        };
      } catch (error) {
        const cause = redact(messageOf(error));
        throw new ClusterRequestError(
          `The Kubernetes plugin cannot be called: ${cause}`,
        );
      }
    },
  });
}
