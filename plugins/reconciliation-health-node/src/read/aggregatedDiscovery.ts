export interface ApiResource {
  name: string;
  kind: string;
  namespaced: boolean;
  verbs?: string[];
}

export interface ApiGroup {
  name: string;
  versions: {
    version: string;
    /** Present where the server sent them along with the groups. */
    resources?: ApiResource[];
  }[];
  preferredVersion?: { version: string };
}

/** A server before Kubernetes 1.30 answers this with the plain list of groups. */
export const acceptAggregated =
  'application/json;g=apidiscovery.k8s.io;v=v2;as=APIGroupDiscoveryList,application/json';

export interface AggregatedGroup {
  metadata: { name: string };
  /** The preferred one first. */
  versions?: {
    version: string;
    freshness?: string;
    resources?: {
      resource: string;
      responseKind?: { kind?: string };
      scope: string;
      verbs?: string[];
    }[];
  }[];
}

export function toApiGroup({ metadata, versions }: AggregatedGroup): ApiGroup {
  return {
    name: metadata.name,
    versions: (versions ?? []).map(({ version, freshness, resources = [] }) =>
      // A stale version lists nothing, or what it once had. It has to be asked itself.
      freshness === 'Current'
        ? {
            version,
            resources: resources.map(entry => ({
              name: entry.resource,
              kind: entry.responseKind?.kind ?? '',
              namespaced: entry.scope === 'Namespaced',
              verbs: entry.verbs,
            })),
          }
        : { version },
    ),
  };
}
