import { isDefined, unique } from '../../../model/util/collections';
import { alike } from '../../fields/alike';
import type { Edge } from '../../fields/defineKind';
import {
  arrayOf,
  boolean,
  derived,
  labelSelector,
  nodeSelector,
  number,
  object,
  present,
  type Read,
  scalar,
  string,
  stringMap,
  strings,
} from '../../fields/readers';
import { containers, keyReference, securityContext } from './container';

const volume = derived(
  object({
    name: string,
    persistentVolumeClaim: object({ claimName: string }),
    ephemeral: present,
    emptyDir: present,
    secret: object({ secretName: string, optional: boolean }),
    configMap: keyReference,
    // A storage driver gives itself away by the folder in which it offers its socket to the kubelet.
    hostPath: derived(object({ path: string }), ({ path }) => {
      const driver = /\/kubelet\/(?:csi-)?plugins\/([^/]+)/.exec(
        path ?? '',
      )?.[1];
      return driver ? { driver } : undefined;
    }),
  }),
  read => (Object.keys(read).length > 1 ? read : undefined),
);

const podAffinity = object({
  requiredDuringSchedulingIgnoredDuringExecution: arrayOf(
    object({
      topologyKey: string,
      labelSelector,
      namespaces: strings,
      namespaceSelector: present,
    }),
  ),
});

export const podSpecShape = {
  nodeName: string,
  nodeSelector: stringMap,
  affinity: object({
    nodeAffinity: object({
      requiredDuringSchedulingIgnoredDuringExecution: nodeSelector,
    }),
    podAffinity,
    podAntiAffinity: podAffinity,
  }),
  tolerations: alike(
    arrayOf(
      object({ key: string, operator: string, value: scalar, effect: string }),
    ),
  ),
  schedulingGates: arrayOf(object({ name: string })),
  schedulerName: string,
  serviceAccountName: string,
  securityContext,
  imagePullSecrets: arrayOf(
    derived(object({ name: string }), ({ name }) => name),
  ),
  restartPolicy: string,
  terminationGracePeriodSeconds: number,
  hostAliases: present,
  dnsPolicy: string,
  dnsConfig: object({ searches: present }),
  overhead: stringMap,
  initContainers: containers,
  containers,
  volumes: arrayOf(volume),
};

const podSpec = object(podSpecShape);

export const podTemplate = object({
  metadata: object({ labels: stringMap }),
  spec: podSpec,
});

export type PodSpec = Read<typeof podSpec>;

/** An ephemeral volume's claim is named after its pod, so a template has none. */
export function claimNamesIn(
  spec: PodSpec | undefined,
  podName?: string,
): string[] {
  return (spec?.volumes ?? []).flatMap(
    ({ name, ephemeral, persistentVolumeClaim }) => {
      if (ephemeral && podName) return [`${podName}-${name}`];
      return persistentVolumeClaim?.claimName ?? [];
    },
  );
}

export function podSpecEdges(
  namespace: string | undefined,
  spec: PodSpec | undefined,
  podName?: string,
): Edge[] {
  return claimNamesIn(spec, podName).map(name => ({
    relation: 'mounts',
    to: { group: '', kind: 'PersistentVolumeClaim', namespace, name },
  }));
}

export function templateEdges({
  namespace,
  spec,
}: {
  namespace?: string;
  spec: { template?: { spec?: PodSpec } };
}): Edge[] {
  return podSpecEdges(namespace, spec.template?.spec);
}

/** The Secrets from which its pods take variables, files or an image's credentials. */
export function secretNamesIn(spec: PodSpec = {}): string[] {
  return unique([
    ...[...(spec.initContainers ?? []), ...(spec.containers ?? [])].flatMap(
      ({ env, envFrom = [] }) => [
        ...(env?.references ?? []).map(
          ({ secretKeyRef }) => secretKeyRef?.name,
        ),
        ...envFrom.map(({ secretRef }) => secretRef?.name),
      ],
    ),
    ...(spec.volumes ?? []).map(({ secret }) => secret?.secretName),
    ...(spec.imagePullSecrets ?? []),
  ]).filter(isDefined);
}
