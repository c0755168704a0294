import type { Access } from './Access';
import type { ClusterObject } from './ClusterObject';
import type { GroupKind } from './Ref';

/**
 * Where a kind was read. Outside of that, finding no object says nothing.
 * @public
 */
export interface KindCoverage extends GroupKind {
  /** `'all'` for a cluster-wide read, `[]` if nothing was read. */
  namespaces: 'all' | string[];
  /** Why a part, or all, of the kind was not read. Leave it out where nothing failed. */
  reason?: string;
  /** The cluster has no such kind, so it has no such object. Goes with `namespaces: 'all'`. */
  notServed?: boolean;
  /** The label selectors whose objects were all read, in the whole cluster. Only reads for a plan say. */
  searchedBy?: string[];
  /** Each `apiVersion` under which the cluster serves the kind. Only reads for a plan say. */
  servedAs?: string[];
}

/** @public */
export interface ClusterIdentity {
  name: string;
  /** The server URLs, names in Argo CD and Flux kubeconfigs (`namespace/name`) that mean this cluster. */
  knownAs?: readonly string[];
}

/** @public */
export interface Snapshot {
  objects: readonly ClusterObject[];
  /** A kind without an entry was not read. */
  coverage: readonly KindCoverage[];
  /** The namespaces in which every kind was listed, each with the kinds that failed. Plans need these. */
  surveys?: ReadonlyMap<string, readonly NotChecked[]>;
  /** The lists that the credential was forbidden. Only reads for a plan say. */
  forbidden?: readonly Access[];
  /** The objects are the whole cluster, whatever `coverage` and `surveys` say. */
  whole?: boolean;
  identity?: ClusterIdentity;
  /** The clusters that this one's roots may deploy to, or be managed from. */
  others?: readonly OtherCluster[];
}

/**
 * As much of another cluster as was read, which may be nothing. Its objects do not carry its name yet.
 * @public
 */
export interface OtherCluster extends Omit<Snapshot, 'others'> {
  identity: ClusterIdentity;
  /** Set where it can only be read: a sentence that says what would allow actions there. */
  whyNoActions?: string;
}

/**
 * A gap: a kind that was not read, or on which a rule failed.
 * @public
 */
export interface NotChecked {
  kind: string;
  /** Set in a cluster's own list of gaps, for a custom kind. */
  group?: string;
  reason: string;
}
