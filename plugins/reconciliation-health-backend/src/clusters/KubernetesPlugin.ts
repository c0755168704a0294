import type {
  AuthService,
  DiscoveryService,
} from '@backstage/backend-plugin-api';
import { ResponseError } from '@backstage/errors';
import {
  type ClusterConnection,
  connectThroughProxy,
} from 'backstage-plugin-reconciliation-health-node';
import { LRUCache } from 'lru-cache';
import type { Settings } from '../config/Settings';
import type { ListedCluster } from '../database/ClusterStore';
import { type ProxyAccess, proxyAccessFor } from './proxyAccessFor';
import { proxyWithholdsToken } from './proxyWithholdsToken';

const LIST_TIMEOUT_MS = 30_000;
/** A cluster from the catalog can change its auth provider at any time. */
const ACCESS_LASTS_MS = 1000;

/** Backstage's Kubernetes plugin, which has no service ref and is reached over HTTP. */
export class KubernetesPlugin {
  private readonly withholdsToken = proxyWithholdsToken();
  private readonly recent = new LRUCache<'access', Map<string, ProxyAccess>>({
    max: 1,
    ttl: ACCESS_LASTS_MS,
    fetchMethod: () => this.readAccess(),
  });

  constructor(
    private readonly services: {
      auth: AuthService;
      discovery: DiscoveryService;
      settings: Pick<Settings, 'trustedAuthProviders'>;
    },
  ) {}

  /** The answer may lack a cluster, and does not say so. */
  async listClusters(
    signal: AbortSignal,
  ): Promise<Pick<ListedCluster, 'name' | 'unscannableReason'>[]> {
    return [...(await this.readAccess(signal))].map(([name, { refusal }]) => ({
      name,
      unscannableReason: refusal,
    }));
  }

  connect(clusterName: string): ClusterConnection {
    return connectThroughProxy({
      clusterName,
      getBaseUrl: () => this.getBaseUrl(),
      getToken: () => this.getToken(),
      getClusterAuthorization: () => this.getClusterAuthorization(clusterName),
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

  /** Comes before each request to the proxy, and throws if that could hand our token to the cluster. */
  async getClusterAuthorization(cluster: string): Promise<string | undefined> {
    if (this.withholdsToken) return undefined;
    const access = (await this.recent.forceFetch('access')).get(cluster);
    if (!access) throw new Error('It does not list this cluster.');
    if (access.refusal) throw new Error(access.refusal);
    return access.authorization;
  }

  private async readAccess(
    ...signals: AbortSignal[]
  ): Promise<Map<string, ProxyAccess>> {
    const response = await fetch(`${await this.getBaseUrl()}/clusters`, {
      headers: { Authorization: `Bearer ${await this.getToken()}` },
      signal: AbortSignal.any([
        ...signals,
        AbortSignal.timeout(LIST_TIMEOUT_MS),
      ]),
    });
    if (!response.ok) throw await ResponseError.fromResponse(response);
    const { items } = (await response.json()) as {
      items: { name: string; authProvider?: string }[];
    };
    const trust = {
      withholdsToken: this.withholdsToken,
      providers: this.services.settings.trustedAuthProviders,
    };
    // Of two clusters with one name, the proxy takes the first.
    return new Map(
      items
        .toReversed()
        .map(({ name, authProvider = '' }) => [
          name,
          proxyAccessFor(authProvider, trust),
        ]),
    );
  }
}
