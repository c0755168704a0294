import { entityAnnotations } from 'backstage-plugin-reconciliation-health-common';
import type { Settings } from '../config/Settings';
import type { StoredCluster } from '../database/ClusterStore';
import type { EntityQuery } from '../entities/EntityQuery';

export interface Placement {
  query: EntityQuery;
  clusters: readonly StoredCluster[];
  /** Set on a first start, until the Kubernetes plugin has listed its clusters. */
  mayLackClusters?: boolean;
  /** The names of those that the config leaves out. */
  excluded?: readonly string[];
  /** The names among its dependencies that count as clusters even while they are not listed. */
  clusterDependencies?: readonly string[];
  /** The clusters that have a report on it, for this query or an earlier one. */
  reportedIn?: readonly string[];
}

/** `isUnknown`: the entity names it, and no cluster has that name. */
export type Candidate = StoredCluster & { isUnknown?: true };

const IF_GONE =
  'If it is gone, an administrator can also add it to reconciliationHealth.clusters with exclude: true.';

const NAMED_IN_VAIN =
  `No cluster of this name is scanned. Correct the annotation ${entityAnnotations.clusters} or ` +
  `${entityAnnotations.cluster}, or add the cluster to the Kubernetes plugin or to reconciliationHealth.clusters. ${IF_GONE}`;

const DEPENDED_ON_IN_VAIN =
  'The entity depends on a Resource of this name, and the Kubernetes plugin lists no such cluster. If it is no ' +
  `cluster, register it in the catalog with another type. If the entity does not run there, remove the dependency. ${IF_GONE}`;

const DEPENDS_ON_NONE =
  'It depends on no cluster, and this Backstage looks for an entity only in those that it depends on (`catalogRelation`). ' +
  'Add each cluster to its `spec.dependsOn`, as `resource:NAME`. That Resource must be in the entity’s own namespace, ' +
  `and \`${entityAnnotations.cluster}\`, if it is set, must name it too.`;

const neverRead = { notChecked: [], entitiesRevision: 0 };

const unlistedClusters: Candidate = {
  ...neverRead,
  name: 'Kubernetes plugin',
  source: 'kubernetes',
  error:
    'The Kubernetes plugin has not listed its clusters yet, and one of them could hold this entity. If it has ' +
    'none, an administrator can empty kubernetes.clusterLocatorMethods.',
};

export function excludedIn({ clusters }: Pick<Settings, 'clusters'>): string[] {
  return [...clusters.values()].flatMap(({ name, exclude }) =>
    exclude ? name : [],
  );
}

/** Of an entity's clusters. Excluded is not gone, so it may still have objects there. */
export function excludedAmong(
  names: readonly string[] = [],
  excluded: readonly string[] = [],
): string[] {
  return names.filter(name => excluded.includes(name));
}

/** Those that its annotations or its dependencies allow for, whether they can be read or not. */
export function clustersOfEntity(placement: Placement): Candidate[] {
  const { query, clusters, excluded, clusterDependencies, reportedIn } =
    placement;
  const unlisted = placement.mayLackClusters ? [unlistedClusters] : [];
  if (!query.clusters) return [...clusters, ...unlisted];

  const names = query.clusters.filter(name => !excluded?.includes(name));
  const find = (name: string) => clusters.find(one => one.name === name);
  if (!query.byRelation)
    return names.map(name => find(name) ?? unknown(name, NAMED_IN_VAIN));
  // A Resource that says `dependencyOf` takes that relation along when it drops out of the catalog.
  const lost = clusters.filter(
    ({ name, missingSince }) =>
      missingSince && !names.includes(name) && reportedIn?.includes(name),
  );
  return [
    ...names.flatMap(
      name =>
        find(name) ??
        (clusterDependencies?.includes(name)
          ? unknown(name, DEPENDED_ON_IN_VAIN)
          : []),
    ),
    ...lost,
    ...(names.every(find) ? [] : unlisted),
  ];
}

/** For an entity that has been left without any. */
export function whyNoCluster({
  query,
  excluded,
}: Placement): string | undefined {
  const leftOut = excludedAmong(query.clusters, excluded);
  if (leftOut.length > 0)
    return `Each of its clusters is excluded under \`reconciliationHealth.clusters\`: ${leftOut
      .map(name => `\`${name}\``)
      .join(', ')}.`;
  return query.byRelation && DEPENDS_ON_NONE;
}

function unknown(name: string, unscannableReason: string): Candidate {
  return {
    ...neverRead,
    name,
    source: 'config',
    unscannableReason,
    isUnknown: true,
  };
}
