import { defineKind, type ObjectOf } from './defineKind';
import { readHelmRecord } from './helmRecord';
import {
  arrayOf,
  boolean,
  derived,
  isRecord,
  number,
  object,
  present,
  scalar,
  string,
  stringMap,
  strings,
} from './readers';

export const Namespace = defineKind({
  group: '',
  kind: 'Namespace',
  namespaced: false,
  status: { phase: string },
});
export type Namespace = ObjectOf<typeof Namespace>;

export const Node = defineKind({
  group: '',
  kind: 'Node',
  namespaced: false,
  spec: {
    unschedulable: boolean,
    taints: arrayOf(object({ key: string, value: scalar, effect: string })),
  },
  status: { allocatable: stringMap },
});
export type Node = ObjectOf<typeof Node>;

const loadBalancer = derived(
  object({ ingress: arrayOf(present) }),
  ({ ingress }) => ({
    assigned: Boolean(ingress?.length),
  }),
);

export const Service = defineKind({
  group: '',
  kind: 'Service',
  namespaced: true,
  spec: {
    type: string,
    clusterIP: string,
    selector: stringMap,
    ports: arrayOf(
      derived(object({ port: number, targetPort: scalar }), entry =>
        entry.port ? entry : undefined,
      ),
    ),
  },
  status: { loadBalancer },
});
export type Service = ObjectOf<typeof Service>;

export const Ingress = defineKind({
  group: 'networking.k8s.io',
  kind: 'Ingress',
  namespaced: true,
  status: { loadBalancer },
});

export const ServiceAccount = defineKind({
  group: '',
  kind: 'ServiceAccount',
  namespaced: true,
});

export const ConfigMap = defineKind({
  group: '',
  kind: 'ConfigMap',
  namespaced: true,
  specOf: ({ data, binaryData }) => ({
    keys: [data, binaryData].filter(isRecord).flatMap(Object.keys),
  }),
  spec: { keys: strings },
});

const helmStatus = object({ labels: object({ status: string }) });

/** Never watched. One that a file or a plan brings keeps its type and, if it is Helm's, the names in its manifest. */
export const Secret = defineKind({
  group: '',
  kind: 'Secret',
  namespaced: true,
  specOf: ({ type, data, metadata }) => {
    // A superseded revision is never the one that Helm uninstalls, and unpacking takes time.
    const isCurrent =
      type === 'helm.sh/release.v1' &&
      helmStatus(metadata)?.labels?.status !== 'superseded';
    return {
      type,
      release: isCurrent && isRecord(data) ? data.release : undefined,
    };
  },
  spec: { type: string, release: derived(string, readHelmRecord) },
});

export const ResourceQuota = defineKind({
  group: '',
  kind: 'ResourceQuota',
  namespaced: true,
  spec: { scopes: strings, scopeSelector: present },
  status: { hard: stringMap, used: stringMap },
});

const serviceReference = object({ namespace: string, name: string });
const clientConfig = object({ service: serviceReference });

export const APIService = defineKind({
  group: 'apiregistration.k8s.io',
  kind: 'APIService',
  namespaced: false,
  spec: { group: string, version: string, service: serviceReference },
});
export type APIService = ObjectOf<typeof APIService>;

export const CustomResourceDefinition = defineKind({
  group: 'apiextensions.k8s.io',
  kind: 'CustomResourceDefinition',
  namespaced: false,
  spec: {
    group: string,
    scope: string,
    names: object({ kind: string, plural: string }),
    versions: arrayOf(
      object({ name: string, subresources: object({ status: present }) }),
    ),
    conversion: object({ strategy: string, webhook: object({ clientConfig }) }),
  },
});
export type CustomResourceDefinition = ObjectOf<
  typeof CustomResourceDefinition
>;

function defineWebhookConfiguration(kind: string) {
  return defineKind({
    group: 'admissionregistration.k8s.io',
    kind,
    namespaced: false,
    specOf: raw => raw,
    spec: {
      webhooks: arrayOf(
        object({
          name: string,
          clientConfig,
          rules: arrayOf(object({ operations: strings, resources: strings })),
        }),
      ),
    },
  });
}

export const MutatingWebhookConfiguration = defineWebhookConfiguration(
  'MutatingWebhookConfiguration',
);
export const ValidatingWebhookConfiguration = defineWebhookConfiguration(
  'ValidatingWebhookConfiguration',
);
