import { Deployment } from '../kinds/workloads/Deployment';
import { StatefulSet } from '../kinds/workloads/StatefulSet';
import type { ClusterGraph } from './ClusterGraph';
import { defineIndex } from './defineIndex';

export const usualGitOpsNamespaces: readonly string[] = [
  'argocd',
  'argo-cd',
  'openshift-gitops',
  'flux-system',
];
const GITOPS_CONTROLLER =
  /^(?:helm|kustomize|source)-controller$|(?:^|-)argo-?cd(?:-.+)?-application-controller$|gitops-application-controller$/;

const controllersIn = defineIndex(
  ({ name, namespace }) =>
    GITOPS_CONTROLLER.test(name) ? namespace : undefined,
  [Deployment, StatefulSet],
);

/**
 * Where Flux or Argo CD runs in the graph's cluster. Many teams keep objects there, so it is nobody's to give consent for.
 * Anyone can name a Deployment like a controller, so this may only ever restrict.
 */
export function isGitOpsNamespace(
  graph: ClusterGraph,
  namespace: string | undefined,
): boolean {
  return (
    namespace !== undefined &&
    (usualGitOpsNamespaces.includes(namespace) ||
      graph.gitOpsNamespaces.includes(namespace) ||
      controllersIn(graph, namespace).length > 0)
  );
}

export function isSystemNamespace(
  graph: ClusterGraph,
  namespace: string | undefined,
  further: readonly string[] = [],
): boolean {
  return (
    namespace !== undefined &&
    (/^(?:kube-|openshift(?:-|$))/.test(namespace) ||
      further.includes(namespace) ||
      isGitOpsNamespace(graph, namespace))
  );
}
