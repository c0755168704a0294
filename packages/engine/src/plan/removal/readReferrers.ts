import { APIService } from '../../cluster/kinds/core/APIService';
import { CustomResourceDefinition } from '../../cluster/kinds/core/CustomResourceDefinition';
import {
  MutatingWebhookConfiguration,
  ValidatingWebhookConfiguration,
} from '../../cluster/kinds/core/WebhookConfiguration';
import {
  ClusterRoleBinding,
  RoleBinding,
} from '../../cluster/kinds/core/RoleBinding';
import { inCluster } from '../../cluster/kinds/named';
import { Ingress } from '../../cluster/kinds/serving/Ingress';
import { Service } from '../../cluster/kinds/serving/Service';
import { PersistentVolumeClaim } from '../../cluster/kinds/storage/PersistentVolumeClaim';
import { CronJob } from '../../cluster/kinds/workloads/CronJob';
import { Pod } from '../../cluster/kinds/workloads/Pod';
import { templatedKinds } from '../../cluster/kinds/workloads/workloadKinds';
import type { GroupKind, Ref } from '../../model/Ref';
import type { Draft } from '../draft/Draft';

const inGroup = (group: string, ...kinds: string[]) =>
  kinds.map(kind => ({ group, kind }));

const GATEWAY_GROUP = 'gateway.networking.k8s.io';
const ReferenceGrant = { group: GATEWAY_GROUP, kind: 'ReferenceGrant' };
const gateways = inGroup(GATEWAY_GROUP, 'Gateway');
const routes = inGroup(
  GATEWAY_GROUP,
  'HTTPRoute',
  'GRPCRoute',
  'TLSRoute',
  'TCPRoute',
  'UDPRoute',
);
const bindings = [RoleBinding, ClusterRoleBinding];
const workloads = [Pod, CronJob, ...templatedKinds];

/** By the kind referred to: the kinds that can do so from outside its namespace, and that not every plan reads. */
const distantReferrers = new Map<string, GroupKind[]>(
  Object.entries({
    ClusterIssuer: [Ingress, ...inGroup('cert-manager.io', 'Certificate')],
    ClusterRole: bindings,
    ClusterSecretStore: inGroup('external-secrets.io', 'ExternalSecret'),
    CSIDriver: workloads,
    Gateway: routes,
    GatewayClass: gateways,
    IngressClass: [Ingress],
    PriorityClass: workloads,
    RuntimeClass: workloads,
    Secret: [Service],
    Service: [
      MutatingWebhookConfiguration,
      ValidatingWebhookConfiguration,
      APIService,
    ],
    ServiceAccount: bindings,
    StorageClass: [PersistentVolumeClaim, ...workloads],
    VolumeAttributesClass: [PersistentVolumeClaim],
  }),
);

function referringKindsOf({ graph }: Draft, object: Ref): GroupKind[] {
  const hasGrant = graph
    .of(object)
    .list(ReferenceGrant)
    .some(({ namespace }) => namespace === object.namespace);
  // Definitions take megabytes to list, and a conversion webhook is served over TLS.
  const found = graph.of(object).find(object);
  const mayConvert =
    found &&
    Service.is(found) &&
    found.spec.ports?.some(({ port = 0 }) => port % 1000 === 443);
  return [
    ...(distantReferrers.get(object.kind) ?? []),
    ...(hasGrant ? [...gateways, ...routes, PersistentVolumeClaim] : []),
    ...(mayConvert ? [CustomResourceDefinition] : []),
  ];
}

/** Asks for what could use it from other namespaces. What serves the whole cluster cannot go without that answer. */
export function readReferrers(draft: Draft, object: Ref): void {
  for (const kind of referringKindsOf(draft, object)) {
    if (!object.namespace) draft.requireRead(kind, undefined, object);
    else if (!draft.wishRead(kind, undefined, object))
      draft.warn(
        'not-read',
        `Not all ${kind.kind} objects${inCluster(
          object,
        )} could be read. One of them may use something that goes.`,
      );
  }
}
