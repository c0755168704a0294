import {
  type GroupKind,
  kindKey,
  type NotChecked,
  type ScannedSubset,
} from 'reconciliation-health-engine';
import type { ClusterConnection } from '../connection/ClusterConnection';
import { ClusterRequestError } from '../connection/ClusterRequestError';
import { messageOf } from '../connection/failures';
import { requestJson } from '../connection/requestJson';
import {
  acceptAggregated,
  type AggregatedGroup,
  type ApiGroup,
  type ApiResource,
  toApiGroup,
} from './aggregatedDiscovery';
import { apiPath, type ServedKind } from './Collection';

export interface WantedKind
  extends GroupKind,
    Partial<Pick<ScannedSubset, 'subsetOf' | 'labelSelector'>> {
  /** The acceptable versions, best first. */
  versions?: readonly string[];
}

export type KindLocation =
  | { state: 'served'; served: ServedKind }
  | { state: 'not-served' }
  | { state: 'not-read'; reason: string };

// Metrics are computed on request, and the newer Events API serves the core one's objects again.
const storesNothingOfItsOwn = /(?:^|\.)metrics\.k8s\.io$|^events\.k8s\.io$/;

interface Limits {
  signal?: AbortSignal;
  timeoutMs: number;
}

/** One look at what a cluster serves. It asks only about wanted groups, so a dead API elsewhere costs nothing. */
export class ApiDiscovery {
  private readonly resources = new Map<string, Promise<ApiResource[]>>();

  /** Throws if the cluster cannot be reached. `aggregated` asks for the kinds of every group in the same request. */
  static async fetch(
    connection: ClusterConnection,
    limits: Limits,
    { aggregated = false } = {},
  ) {
    const answer = await requestJson<{
      groups?: ApiGroup[];
      kind?: string;
      items?: AggregatedGroup[];
    } | null>(connection, {
      path: '/apis',
      headers: aggregated ? { Accept: acceptAggregated } : {},
      ...limits,
    });
    const groups =
      answer?.kind === 'APIGroupDiscoveryList'
        ? answer.items?.map(toApiGroup)
        : answer?.groups;
    if (!Array.isArray(groups)) {
      throw new ClusterRequestError('The server is not a Kubernetes API.');
    }
    return new ApiDiscovery(connection, limits, groups);
  }

  private constructor(
    private readonly connection: ClusterConnection,
    private readonly limits: Limits,
    private readonly groups: ApiGroup[],
  ) {
    for (const { name, versions } of groups) {
      for (const { version, resources } of versions) {
        if (resources)
          this.resources.set(`${name}/${version}`, Promise.resolve(resources));
      }
    }
  }

  /** The served versions of a group, the preferred one first. */
  private versionsOf(group: string): string[] {
    if (group === '') return ['v1'];
    const found = this.groups.find(({ name }) => name === group);
    const versions = [found?.preferredVersion, ...(found?.versions ?? [])];
    return [...new Set(versions.flatMap(entry => entry?.version ?? []))];
  }

  has(group: string): boolean {
    return this.versionsOf(group).length > 0;
  }

  async locate(wanted: WantedKind): Promise<KindLocation> {
    const { subsetOf, labelSelector } = wanted;
    const location = await this.locateWhole(subsetOf ?? wanted);
    return subsetOf && location.state === 'served'
      ? {
          ...location,
          served: { ...location.served, labelSelector, metadataOnly: true },
        }
      : location;
  }

  private async locateWhole({
    group,
    kind,
    versions,
  }: WantedKind): Promise<KindLocation> {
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

  /** Each `apiVersion` that has the kind. One that cannot be discovered may have it, and counts. */
  async apiVersionsOf({ group, kind }: GroupKind): Promise<string[]> {
    const found = await Promise.all(
      this.versionsOf(group).map(async version => {
        const apiVersion = group ? `${group}/${version}` : version;
        const hasKind = await this.resourcesOf(apiVersion).then(
          resources => resources.some(entry => entry.kind === kind),
          () => true,
        );
        return hasKind ? [apiVersion] : [];
      }),
    );
    return found.flat();
  }

  /** What a namespace can hold and lose. A version that cannot be discovered may hide more, and is a gap. */
  async namespacedKinds(): Promise<{ kinds: GroupKind[]; gaps: NotChecked[] }> {
    const kinds = new Map<string, GroupKind>();
    const gaps: NotChecked[] = [];
    const collect = async (group: string, version: string) => {
      const apiVersion = group ? `${group}/${version}` : version;
      try {
        for (const { name, kind, namespaced, verbs } of await this.resourcesOf(
          apiVersion,
        )) {
          const isStored = verbs?.includes('list') && verbs.includes('delete');
          if (namespaced && isStored && !name.includes('/'))
            kinds.set(kindKey({ group, kind }), { group, kind });
        }
      } catch (error) {
        gaps.push({
          kind: apiVersion,
          reason: `Could not discover ${apiVersion}. ${messageOf(error)}`,
        });
      }
    };
    await Promise.all(
      ['', ...this.groups.map(({ name }) => name)]
        .filter(group => !storesNothingOfItsOwn.test(group))
        .flatMap(group =>
          this.versionsOf(group).map(version => collect(group, version)),
        ),
    );
    return { kinds: [...kinds.values()], gaps };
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
