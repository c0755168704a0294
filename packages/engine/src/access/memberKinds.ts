import { Event } from '../cluster/kinds/core/Event';
import { Namespace } from '../cluster/kinds/core/Namespace';
import { Node } from '../cluster/kinds/core/Node';
import { RoleBinding } from '../cluster/kinds/core/RoleBinding';
import { knownKinds } from '../cluster/kinds/knownKinds';
import { PersistentVolume } from '../cluster/kinds/storage/PersistentVolume';
import { operatorKinds } from '../cluster/operators/describedKinds';
import type { AccessVerb } from '../model/Access';
import { mayNeed, type Need, type ScopedKind } from './needs';

const kindsIn = (namespaced: boolean, byGroup: Record<string, string[]>) =>
  Object.entries(byGroup).flatMap(([group, kinds]) =>
    kinds.map(kind => ({ group, kind, namespaced })),
  );

const neverMembers: ScopedKind[] = [Event, Namespace, Node, PersistentVolume];

/** What a component can consist of without a kind of the adopter's own. */
const memberKinds: readonly ScopedKind[] = [
  ...knownKinds.filter(kind => !neverMembers.includes(kind)),
  ...operatorKinds,
  ...kindsIn(true, {
    '': ['Endpoints', 'LimitRange', 'PodTemplate'],
    'coordination.k8s.io': ['Lease'],
    'gateway.networking.k8s.io': ['ReferenceGrant'],
    'keda.sh': ['TriggerAuthentication'],
    'monitoring.coreos.com': ['PodMonitor', 'PrometheusRule', 'ServiceMonitor'],
    'networking.k8s.io': ['NetworkPolicy'],
    [RoleBinding.group]: ['Role'],
  }),
  ...kindsIn(false, {
    'admissionregistration.k8s.io': [
      'ValidatingAdmissionPolicy',
      'ValidatingAdmissionPolicyBinding',
    ],
    'node.k8s.io': ['RuntimeClass'],
    'scheduling.k8s.io': ['PriorityClass'],
    [RoleBinding.group]: ['ClusterRole'],
  }),
];

function onMembers(verb: AccessVerb, kinds = memberKinds): Need[] {
  return kinds.flatMap(kind =>
    mayNeed(verb, [kind], {
      scope: kind.namespaced ? 'namespace' : 'unlimited',
    }),
  );
}

/** A pause or an opt-out can be on any member but a role or a binding: patching those hands out rights. */
export const patchesMembers: readonly Need[] = [
  ...onMembers('get'),
  ...onMembers(
    'patch',
    memberKinds.filter(({ group }) => group !== RoleBinding.group),
  ),
  // A binding in a namespace reaches the Namespace object of that name.
  ...mayNeed('patch', [Namespace], { scope: 'namespace' }),
];

export const deletesMembers: readonly Need[] = onMembers('delete');
