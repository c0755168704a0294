import type { GroupKind } from 'reconciliation-health-engine';
import type { ClusterConnection } from '../connection/ClusterConnection';
import { ClusterRequestError } from '../connection/ClusterRequestError';
import { messageOf } from '../connection/failures';
import { requestJson } from '../connection/requestJson';
import { apiPath, type ServedKind } from './Collection';

export interface WantedKind extends GroupKind {
  /** The acceptable versions, best first. */
  versions?: readonly string[];
}

export type KindLocation =
  | { state: 'served'; served: ServedKind }
  | { state: 'not-served' }
  | { state: 'not-read'; reason: string };

interface ApiGroup {
  name: string;
  versions: { version: string }[];
  preferredVersion?: { version: string };
}

interface ApiResource {
  name: string;
  kind: string;
  namespaced: boolean;
  verbs?: string[];
}

interface Limits {
  signal?: AbortSignal;
  timeoutMs: number;
}

/** One look at what a cluster serves. It asks only about wanted groups, so a dead API elsewhere costs nothing. */
export class ApiDiscovery {
  private readonly resources = new Map<string, Promise<ApiResource[]>>();

  /** Throws if the cluster cannot be reached. */
  static async fetch(connection: ClusterConnection, limits: Limits) {
    const answer = await requestJson<{ groups?: ApiGroup[] } | null>(
      connection,
      { path: '/apis', ...limits },
    );
    if (!Array.isArray(answer?.groups)) {
      throw new ClusterRequestError('The server is not a Kubernetes API.');
    }
    return new ApiDiscovery(connection, limits, answer.groups);
  }

  private constructor(
    private readonly connection: ClusterConnection,
    private readonly limits: Limits,
    private readonly groups: ApiGroup[],
  ) {}

  /** The served versions of a group, the preferred one first. */
  private versionsOf(group: string): string[] {
    if (group === '') return ['v1'];
    const found = this.groups.find(({ name }) => name === group);
    const versions = [found?.preferredVersion, ...(found?.versions ?? [])];
    return [...new Set(versions.flatMap(entry => entry?.version ?? []))];
  }

  async locate({ group, kind, versions }: WantedKind): Promise<KindLocation> {
    const offered = this.versionsOf(group);
    const acceptable = versions?.filter(v => offered.includes(v)) ?? offered;
    let reason: string | undefined;
    for (const version of new Set([...acceptable, ...offered])) {
      const apiVersion = group ? `${group}/${version}` : version;
      let resources: ApiResource[] = [];
      try {
        resources = await this.resourcesOf(apiVersion);
      } catch (error) {
        reason ??= `Could not discover ${apiVersion}. ${messageOf(error)}`;
      }
      const resource = resources.find(
        entry => entry.kind === kind && !entry.name.includes('/'),
      );
      if (!resource) continue;
      if (!acceptable.includes(version)) {
        reason ??= `The cluster serves it as ${apiVersion}, which is not supported.`;
      } else if (!resource.verbs?.includes('list')) {
        reason ??= 'The cluster cannot list this kind.';
      } else {
        const { name: plural, namespaced } = resource;
        const served = { group, kind, apiVersion, plural, namespaced };
        return { state: 'served', served };
      }
    }
    return reason ? { state: 'not-read', reason } : { state: 'not-served' };
  }

  private resourcesOf(apiVersion: string): Promise<ApiResource[]> {
    const resources =
      this.resources.get(apiVersion) ?? this.fetchResources(apiVersion);
    this.resources.set(apiVersion, resources);
    return resources;
  }

  private async fetchResources(apiVersion: string): Promise<ApiResource[]> {
    const answer = await requestJson<{ resources?: ApiResource[] } | null>(
      this.connection,
      { path: apiPath(apiVersion), ...this.limits },
    );
    if (!Array.isArray(answer?.resources)) {
      throw new ClusterRequestError('The answer lists no resources.');
    }
    return answer.resources;
  }
}
