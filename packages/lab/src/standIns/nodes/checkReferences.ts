import type { KubeClient } from '../../kube/KubeClient';
import { kinds } from '../../kube/kinds';
import type { Kind } from '../../kube/types';
import type { Container, Pod, Reference } from './types';

/** The kubelet's message for the first Secret or ConfigMap volume that cannot be mounted. */
export async function findMountError(
  client: KubeClient,
  pod: Pod,
): Promise<string | undefined> {
  for (const { name, secret, configMap, projected } of pod.spec.volumes ?? []) {
    const sources = [
      { secret: secret && { ...secret, name: secret.secretName }, configMap },
      ...(projected?.sources ?? []),
    ];
    const error = await findError(client, pod, sources);
    if (error)
      return `MountVolume.SetUp failed for volume "${name}" : ${error}`;
  }
  return undefined;
}

/** The kubelet's message for the first Secret, ConfigMap or key that a container's environment lacks. */
export function findConfigError(
  client: KubeClient,
  pod: Pod,
  { env = [], envFrom = [] }: Container,
) {
  return findError(client, pod, [
    ...envFrom.map(({ secretRef, configMapRef }) => ({
      secret: secretRef,
      configMap: configMapRef,
    })),
    ...env.map(({ valueFrom }) => ({
      secret: valueFrom?.secretKeyRef,
      configMap: valueFrom?.configMapKeyRef,
    })),
  ]);
}

async function findError(
  client: KubeClient,
  pod: Pod,
  sources: { secret?: Reference; configMap?: Reference }[],
) {
  const { namespace } = pod.metadata;
  for (const { secret, configMap } of sources) {
    const reference = secret ?? configMap;
    // Every pod mounts the cluster's CA, which may be published a moment after its namespace appears.
    if (
      !reference ||
      reference.optional ||
      reference.name === 'kube-root-ca.crt'
    )
      continue;
    const { name, key } = reference;
    const kind: Kind = secret ? kinds.secret : kinds.configMap;
    const object = await client.get({ ...kind, namespace, name });
    if (!object) return `${kind.kind.toLowerCase()} "${name}" not found`;
    if (key && !Object.keys(object.data ?? {}).includes(key)) {
      return `couldn't find key ${key} in ${kind.kind} ${namespace}/${name}`;
    }
  }
  return undefined;
}

/** The values of the variables that a container takes from keys of Secrets. */
export async function secretVariablesOf(
  client: KubeClient,
  { metadata: { namespace } }: Pod,
  { env = [] }: Container,
): Promise<Record<string, string>> {
  const variables: Record<string, string> = {};
  for (const { name = '', valueFrom: { secretKeyRef: source } = {} } of env) {
    const secret =
      source &&
      (await client.get({ ...kinds.secret, namespace, name: source.name }));
    if (secret)
      variables[name] = atob(Object(secret.data)[source.key ?? ''] ?? '');
  }
  return variables;
}
