import type {
  AuthService,
  DiscoveryService,
} from '@backstage/backend-plugin-api';
import { ResponseError } from '@backstage/errors';
import {
  type ClusterConnection,
  connectThroughProxy,
} from 'backstage-plugin-reconciliation-health-node';
import type { ListedCluster } from '../database/ClusterStore';

const LIST_TIMEOUT_MS = 30_000;
/** These take their token from the signed-in user's browser. */
const PER_USER_PROVIDERS = ['aks', 'google', 'oidc'];

/** Backstage's Kubernetes plugin, which has no service ref and is reached over HTTP. */
export class KubernetesPlugin {
  constructor(
    private readonly services: {
      auth: AuthService;
      discovery: DiscoveryService;
    },
  ) {}

  async listClusters(signal: AbortSignal): Promise<ListedCluster[]> {
    const response = await fetch(`${await this.getBaseUrl()}/clusters`, {
      headers: { Authorization: `Bearer ${await this.getToken()}` },
      signal: AbortSignal.any([signal, AbortSignal.timeout(LIST_TIMEOUT_MS)]),
    });
    if (!response.ok) throw await ResponseError.fromResponse(response);
    const { items } = (await response.json()) as {
      items: { name: string; authProvider?: string }[];
    };
    return items.map(({ name, authProvider = '' }) => ({
      name,
      source: 'kubernetes',
      unscannableReason: PER_USER_PROVIDERS.includes(authProvider)
        ? explainPerUserAuth(authProvider)
        : undefined,
    }));
  }

  connect(clusterName: string): ClusterConnection {
    return connectThroughProxy({
      clusterName,
      getBaseUrl: () => this.getBaseUrl(),
      getToken: () => this.getToken(),
    });
  }

  getBaseUrl(): Promise<string> {
    return this.services.discovery.getBaseUrl('kubernetes');
  }

  async getToken(): Promise<string> {
    const { auth } = this.services;
    const { token } = await auth.getPluginRequestToken({
      onBehalfOf: await auth.getOwnServiceCredentials(),
      targetPluginId: 'kubernetes',
    });
    return token;
  }
}

function explainPerUserAuth(provider: string): string {
  return (
    `The Kubernetes plugin reaches this cluster only as the signed-in user (authProvider ${provider}), so it cannot ` +
    'be scanned. Give it a credential, or exclude it, under reconciliationHealth.clusters; or name the clusters ' +
    'that this entity runs in with the annotation backstage.io/kubernetes-cluster.'
  );
}
