import { kindNamed } from './kinds';

export const copyOf = value => JSON.parse(JSON.stringify(value));

const isMap = value =>
  value && typeof value === 'object' && !Array.isArray(value);

/** Changes the target in place. Lists are replaced. */
export function merge(target, ...changes) {
  for (const [key, value] of changes.flatMap(Object.entries<any>)) {
    if (value === undefined) delete target[key];
    else if (isMap(value))
      target[key] = merge(isMap(target[key]) ? target[key] : {}, value);
    else target[key] = copyOf(value);
  }
  return target;
}

/** In namespace `shop`, unless a change says otherwise. */
export function manifest(kind: string, name: string, ...changes) {
  const { apiVersion, namespaced } = kindNamed[kind];
  return merge(
    {
      apiVersion,
      kind,
      metadata: { name, ...(namespaced && { namespace: 'shop' }) },
    },
    ...changes,
  );
}

/** `Kind/namespace/name` or `Kind/name`, of an object or of a reference. */
export function keyOf(object): string {
  const { namespace, name } = object.metadata ?? object;
  return kindNamed[object.kind]?.namespaced
    ? `${object.kind}/${namespace}/${name}`
    : `${object.kind}/${name}`;
}

export const inNamespace = namespace => ({ metadata: { namespace } });
export const labelled = labels => ({ metadata: { labels } });
export const annotated = annotations => ({ metadata: { annotations } });
export const ownedBy = ({ apiVersion, kind, metadata: { name, uid } }) => ({
  metadata: {
    ownerReferences: [{ apiVersion, kind, name, uid, controller: true }],
  },
});

export const annotationOf = (object, name: string) =>
  object.metadata.annotations?.[name];
export const isTerminating = object =>
  Boolean(object.metadata.deletionTimestamp);
export const isFinished = pod =>
  ['Succeeded', 'Failed'].includes(pod.status?.phase);

export const claimKeysOf = (pod): string[] =>
  (pod.spec.volumes ?? []).map(
    ({ persistentVolumeClaim }) =>
      `PersistentVolumeClaim/${pod.metadata.namespace}/${persistentVolumeClaim.claimName}`,
  );

export const timestamp = () => new Date().toISOString().replace(/\.\d+/, '');

export const condition = (type: string, status: string, reason = type) => ({
  type,
  status,
  reason,
  message: reason,
  lastTransitionTime: timestamp(),
});

/** The labels that Flux puts on what a Kustomization or a HelmRelease applies. */
export function fluxLabelsOf({ kind, metadata }) {
  const { group } = kindNamed[kind];
  return {
    [`${group}/name`]: metadata.name,
    [`${group}/namespace`]: metadata.namespace,
  };
}
