/** @public */
export interface GroupKind {
  /** Empty for the core API group. */
  group: string;
  kind: string;
}

/**
 * Names one object of one cluster.
 * @public
 */
export interface Ref extends GroupKind {
  namespace?: string;
  name: string;
  uid?: string;
  /** Set where it is in another cluster than the one that the snapshot, finding or plan is about. */
  cluster?: string;
}

const MAX_REMEMBERED_KINDS = 1000;
/** By kind. Each object's key is looked up many times, and a new string has to be hashed anew. */
const lastKeys = new Map<string, { group: string; key: string }>();

/** @public */
export function kindKey({ group, kind }: GroupKind): string {
  const last = lastKeys.get(kind);
  if (last && last.group === group) return last.key;
  const key = `${group}/${kind}`;
  if (lastKeys.size < MAX_REMEMBERED_KINDS) lastKeys.set(kind, { group, key });
  return key;
}

/**
 * The same for an object and for its replacement under the same name.
 * @public
 */
export function refKey(ref: Ref): string {
  const key = keyWithinCluster(ref);
  return ref.cluster ? `${ref.cluster}:${key}` : key;
}

/**
 * For comparing with a label or an inventory, neither of which says what cluster it means.
 * @public
 */
export function keyWithinCluster(ref: Ref): string {
  return `${ref.group}/${ref.kind}/${ref.namespace ?? ''}/${ref.name}`;
}

/** @public */
export function toRef({
  group,
  kind,
  namespace,
  name,
  uid,
  cluster,
}: Ref): Ref {
  return {
    group,
    kind,
    ...(namespace ? { namespace } : {}),
    name,
    ...(uid ? { uid } : {}),
    ...(cluster ? { cluster } : {}),
  };
}

/**
 * `Kind/namespace/name`, or `Kind/name` for a cluster-scoped object. One in another cluster has `cluster:` in front.
 * @public
 */
export function formatRef({ kind, namespace, name, cluster }: Ref): string {
  const path = namespace ? `${kind}/${namespace}/${name}` : `${kind}/${name}`;
  return cluster ? `${cluster}:${path}` : path;
}

/** @public */
export function groupOf(apiVersion: string | undefined): string {
  const slash = apiVersion?.indexOf('/') ?? -1;
  return apiVersion && slash > 0 ? apiVersion.slice(0, slash) : '';
}
