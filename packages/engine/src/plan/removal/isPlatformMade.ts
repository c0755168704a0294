import type { ClusterGraph } from '../../cluster/graph/ClusterGraph';
import { RoleBinding } from '../../cluster/kinds/core/RoleBinding';
import type { ClusterObject } from '../../model/ClusterObject';

const oneOf = (...patterns: RegExp[]) =>
  new RegExp(`^(?:${patterns.map(({ source }) => source).join('|')})$`);

const ON_ANY_PLATFORM = oneOf(
  /ServiceAccount\/default|ConfigMap\/kube-root-ca\.crt|Secret\/default-token-\w+/,
  /ConfigMap\/istio-ca-(?:root-cert|crl)/,
  /ResourceQuota\/gke-resource-quotas/,
  /Secret\/acr-credential-[\w-]+/,
  /HierarchyConfiguration\/hierarchy/,
);

const ONLY_ON_OPENSHIFT = oneOf(
  /ConfigMap\/(?:openshift-service-ca\.crt|odh-(?:trusted|kserve-custom)-ca-bundle)/,
  /Secret\/(?:default|builder|deployer|pipeline)-dockercfg-\w+/,
  /RoleBinding\/system:(?:image-pullers|image-builders|deployers)/,
  /RoleBinding\/(?:pipelines-scc-rolebinding|openshift-pipelines-edit)/,
  /RoleBinding\/(?:dedicated-admins-project-|admin-|alert-routing-edit-)(?:system:serviceaccounts:)?dedicated-admins?/,
);

/** Elsewhere these names are anyone's. */
const IF_ON_OPENSHIFT = oneOf(
  /ServiceAccount\/(?:builder|deployer|pipeline)/,
  /Secret\/(?:builder|deployer|pipeline)-token-\w+/,
  /ConfigMap\/config-(?:service|trusted)-cabundle/,
  /RoleBinding\/admin/,
);

/** Labels and annotations of what a tool copies or generates into each namespace, and would make again. */
const COPY_MARK = oneOf(
  /authz\.cluster\.cattle\.io\/rtb-owner(?:-updated)?/,
  /management\.cattle\.io\/project-scoped-secret-copy/,
  /capsule\.clastix\.io\/(?:limit-range|network-policy|resource-quota|role-binding)/,
  /generate\.kyverno\.io\/policy-name/,
  /hnc\.x-k8s\.io\/inherited-from/,
  /kubed\.appscode\.com\/origin\.name/,
  /olm\.copiedFrom/,
  /reflector\.v1\.k8s\.emberstack\.com\/auto-reflects/,
  /replicator\.v1\.mittwald\.de\/replicated-at/,
  /trust\.cert-manager\.io\/bundle/,
);

/** A generated claim or workload may hold data or serve someone, so a mark counts only on these. */
const SETTINGS_KINDS = [
  'ClusterServiceVersion',
  'ConfigMap',
  'LimitRange',
  'NetworkPolicy',
  'ResourceQuota',
  'Role',
  'RoleBinding',
  'Secret',
  'ServiceAccount',
];

const idOf = ({ kind, name }: ClusterObject) => `${kind}/${name}`;

function isCopy(object: ClusterObject): boolean {
  const { kind, labels, annotations } = object;
  const isRanchersPolicy =
    /^NetworkPolicy\/(?:np-default|hn-nodes)$/.test(idOf(object)) &&
    'cattle.io/creator' in labels;
  return (
    isRanchersPolicy ||
    (SETTINGS_KINDS.includes(kind) &&
      Object.entries({ ...labels, ...annotations }).some(
        ([key, value]) =>
          COPY_MARK.test(key) && value?.toLowerCase() !== 'false',
      ))
  );
}

/** A binding of this plugin's own accounts, from the chart or from `rbac/`. */
function isOurBinding(object: ClusterObject): boolean {
  return (
    RoleBinding.is(object) &&
    (object.labels['app.kubernetes.io/name'] === 'reconciliation-health' ||
      /^reconciliation-health-(?:read|act)$/.test(object.name))
  );
}

/** Whether Kubernetes, a distribution or a common add-on puts it into every namespace. */
export function isPlatformMade(
  graph: ClusterGraph,
  object: ClusterObject,
): boolean {
  const id = idOf(object);
  if (!object.namespace) return false;
  if (ON_ANY_PLATFORM.test(id) || ONLY_ON_OPENSHIFT.test(id)) return true;
  if (graph.sourcesOf(object, 'manages').length > 0) return false;
  return (
    isCopy(object) ||
    isOurBinding(object) ||
    (IF_ON_OPENSHIFT.test(id) &&
      graph
        .of(object)
        .contentsOf(object.namespace)
        .some(other => ONLY_ON_OPENSHIFT.test(idOf(other))))
  );
}
