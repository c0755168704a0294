import type { ClusterGraph } from '../../cluster/graph/ClusterGraph';
import { deploysLocally } from '../../cluster/graph/inventoryOf';
import { argoManagerOf } from '../../cluster/graph/tracking';
import { Application } from '../../cluster/kinds/argo/Application';
import { AppProject } from '../../cluster/kinds/argo/AppProject';
import { ServiceAccount } from '../../cluster/kinds/core/ServiceAccount';
import { HelmRelease } from '../../cluster/kinds/flux/HelmRelease';
import { Kustomization } from '../../cluster/kinds/flux/Kustomization';
import { Deployment } from '../../cluster/kinds/workloads/Deployment';
import { StatefulSet } from '../../cluster/kinds/workloads/StatefulSet';
import { unique } from '../../model/util/collections';
import { oncePer } from '../../model/util/oncePer';

/** The namespaces of each Argo CD that runs here and deploys here. Empty if a missing Application may be elsewhere. */
function argoNamespaces(graph: ClusterGraph): (string | undefined)[] {
  // `argocd cluster add` makes this account for an Argo CD in another cluster.
  if (graph.get(ServiceAccount, 'kube-system', 'argocd-manager')) return [];
  const applications = graph.list(Application);
  const local = applications.filter(one => deploysLocally(graph, one));
  if (applications.length > 0 && local.length === 0) return [];
  // An Application outside Argo CD's own namespace puts its namespace into its tracking ids.
  const atHome = local.filter(
    application =>
      !graph
        .targetsOf(application, 'manages')
        .some(member => argoManagerOf(member)?.namespace),
  );
  const controllers = [
    ...graph.list(StatefulSet),
    ...graph.list(Deployment),
  ].filter(({ name }) => /argo-?cd.*application-controller$/.test(name));
  return unique(
    [...atHome, ...controllers, ...graph.list(AppProject)].map(
      ({ namespace }) => namespace,
    ),
  );
}

function hasLocalFlux(graph: ClusterGraph): boolean {
  const roots = [...graph.list(HelmRelease), ...graph.list(Kustomization)];
  return roots.length > 0
    ? roots.some(root => deploysLocally(graph, root))
    : graph
        .list(Deployment)
        .some(({ name }) => /^(?:helm|kustomize)-controller$/.test(name));
}

/** Tracking metadata looks the same when it comes from another cluster, where its parent is alive and well. */
export const localControllers = oncePer((graph: ClusterGraph) => ({
  argoNamespaces: argoNamespaces(graph),
  hasFlux: hasLocalFlux(graph),
}));
