import type { ClusterGraph } from '../../graph/ClusterGraph';
import { deploysLocally } from '../../graph/inventoryOf';
import { argoManagerOf } from '../../graph/tracking';
import { Application, AppProject } from '../../kinds/argo';
import { ServiceAccount } from '../../kinds/cluster';
import { HelmRelease, Kustomization } from '../../kinds/flux';
import { Deployment, StatefulSet } from '../../kinds/workloads';
import { unique } from '../../util/collections';
import { oncePer } from '../../util/oncePer';

/** The namespaces of each Argo CD that runs here and deploys here. Empty if a missing Application may be elsewhere. */
function argoNamespaces(graph: ClusterGraph): (string | undefined)[] {
  // `argocd cluster add` makes this account for an Argo CD in another cluster.
  if (graph.get(ServiceAccount, 'kube-system', 'argocd-manager')) return [];
  const applications = graph.list(Application);
  const local = applications.filter(deploysLocally);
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
    ? roots.some(deploysLocally)
    : graph
        .list(Deployment)
        .some(({ name }) => /^(?:helm|kustomize)-controller$/.test(name));
}

/** Tracking metadata looks the same when it comes from another cluster, where its parent is alive and well. */
export const localControllers = oncePer((graph: ClusterGraph) => ({
  argoNamespaces: argoNamespaces(graph),
  hasFlux: hasLocalFlux(graph),
}));
