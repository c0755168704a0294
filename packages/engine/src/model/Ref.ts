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

/** @public */
export function kindKey({ group, kind }: GroupKind): string {
  return `${group}/${kind}`;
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
