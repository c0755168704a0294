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
  return `${ref.group}/${ref.kind}/${ref.namespace ?? ''}/${ref.name}`;
}

/** @public */
export function toRef({ group, kind, namespace, name, uid }: Ref): Ref {
  return {
    group,
    kind,
    ...(namespace ? { namespace } : {}),
    name,
    ...(uid ? { uid } : {}),
  };
}

/**
 * `Kind/namespace/name`, or `Kind/name` for a cluster-scoped object.
 * @public
 */
export function formatRef({ kind, namespace, name }: Ref): string {
  return namespace ? `${kind}/${namespace}/${name}` : `${kind}/${name}`;
}

/** @public */
export function groupOf(apiVersion: string | undefined): string {
  const slash = apiVersion?.indexOf('/') ?? -1;
  return apiVersion && slash > 0 ? apiVersion.slice(0, slash) : '';
}
