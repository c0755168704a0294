import { ClusterGraph } from '../../cluster/graph/ClusterGraph';
import { defineIndex } from '../../cluster/graph/defineIndex';
import { defineSurvey } from '../../cluster/graph/defineSurvey';
import { deploysLocally } from '../../cluster/graph/inventoryOf';
import { argoManagerOf } from '../../cluster/graph/tracking';
import { AppProject } from '../../cluster/kinds/argo/AppProject';
import { Application } from '../../cluster/kinds/argo/Application';
import { ServiceAccount } from '../../cluster/kinds/core/ServiceAccount';
import { HelmRelease } from '../../cluster/kinds/flux/HelmRelease';
import { Kustomization } from '../../cluster/kinds/flux/Kustomization';
import { Deployment } from '../../cluster/kinds/workloads/Deployment';
import { StatefulSet } from '../../cluster/kinds/workloads/StatefulSet';
import { unique } from '../../model/util/collections';
import { oncePer } from '../../model/util/oncePer';

const controllers = defineIndex(
  ({ kind, name }) => {
    if (/argo-?cd.*application-controller$/.test(name)) return 'argo';
    return kind === Deployment.kind &&
      /^(?:helm|kustomize)-controller$/.test(name)
      ? 'flux'
      : undefined;
  },
  [StatefulSet, Deployment],
);

/** Of a root, only whether it deploys here. A change of its status then disturbs nothing that names another. */
const rootsByPlace = defineSurvey({
  name: 'local-roots',
  kinds: [Application, HelmRelease, Kustomization],
  look(root, graph) {
    const tool = Application.is(root) ? 'argo' : 'flux';
    const isLocal = deploysLocally(graph, root);
    // An Application outside Argo CD's own namespace puts its namespace into its tracking ids.
    const isAtHome =
      tool === 'argo' &&
      isLocal &&
      !graph
        .targetsOf(root, 'manages')
        .some(member => argoManagerOf(member)?.namespace);
    return {
      names: [
        tool,
        ...(isLocal ? [`local ${tool}`] : []),
        ...(isAtHome ? ['at home'] : []),
      ],
      value: { namespace: root.namespace },
    };
  },
});

// Tracking metadata looks the same when it comes from another cluster, where its parent is alive and well.

/** The namespaces of each Argo CD that runs here and deploys here. Empty if a missing Application may be elsewhere. */
export const localArgoNamespaces = oncePer(
  (graph: ClusterGraph): (string | undefined)[] => {
    // `argocd cluster add` makes this account for an Argo CD in another cluster.
    if (graph.get(ServiceAccount, 'kube-system', 'argocd-manager')) return [];
    const roots = rootsByPlace(graph);
    if (roots.has('argo') && !roots.has('local argo')) return [];
    return unique(
      [
        ...roots.get('at home').map(({ value }) => value),
        ...[StatefulSet, Deployment].flatMap(({ kind }) =>
          controllers(graph, 'argo').filter(one => one.kind === kind),
        ),
        ...graph.list(AppProject),
      ].map(({ namespace }) => namespace),
    );
  },
);

export function hasLocalFlux(graph: ClusterGraph): boolean {
  const roots = rootsByPlace(graph);
  return roots.has('flux')
    ? roots.has('local flux')
    : controllers(graph, 'flux').length > 0;
}
