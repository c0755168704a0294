import type { ClusterGraph } from '../../cluster/graph/ClusterGraph';
import { clustersWithObjects } from '../../cluster/graph/clustersWithObjects';
import { defineSurvey } from '../../cluster/graph/defineSurvey';
import { objectsNamed } from '../../cluster/graph/objectsNamed';
import type { RuleContext } from '../../cluster/graph/RuleContext';
import { fluxManagersOf } from '../../cluster/graph/tracking';
import { Application } from '../../cluster/kinds/argo/Application';
import { HelmRelease } from '../../cluster/kinds/flux/HelmRelease';
import { Kustomization } from '../../cluster/kinds/flux/Kustomization';
import type { ClusterObject } from '../../model/ClusterObject';
import type { Ref } from '../../model/Ref';
import { oncePer } from '../../model/util/oncePer';
import { type LostParent, trackedApplicationOf } from './lostParentOf';

const rootsByDestination = defineSurvey({
  name: 'hub-roots',
  kinds: [Application, HelmRelease, Kustomization],
  look: (root, hub) => ({
    names: [
      `${Application.is(root) ? 'argo' : 'flux'} ${
        hub.destinationOf(root)?.identity?.name
      }`,
    ],
    value: { namespace: root.namespace },
  }),
});

const hubs = oncePer((graph: ClusterGraph) => {
  const surveys = clustersWithObjects(graph)
    .filter(hub => hub !== graph)
    .map(rootsByDestination);
  const here = graph.identity?.name ?? '';
  return {
    argoNamespace: surveys
      .flatMap(roots => roots.get(`argo ${here}`).slice(0, 1))
      .at(0)?.value.namespace,
    hasFlux: surveys.some(roots => roots.has(`flux ${here}`)),
  };
});

/** The root that an object names and that this cluster lacks, where a hub runs such roots for this cluster. */
export function lostHubRootOf(
  object: ClusterObject,
  graph: ClusterGraph,
): LostParent | undefined {
  if (
    graph.clusters.length === 1 ||
    object.owners.length > 0 ||
    graph.sourcesOf(object, 'manages').length > 0
  )
    return undefined;
  const { argoNamespace, hasFlux } = hubs(graph);
  const isNotHere = ({ group, kind, name }: Ref) =>
    graph.wasRead({ group, kind }) &&
    objectsNamed(graph, kind, name).length === 0;

  const tracked = argoNamespace ? trackedApplicationOf(object) : undefined;
  if (tracked) {
    const { group, kind } = Application;
    const { name, namespace = argoNamespace } = tracked;
    const ref = { group, kind, namespace, name };
    return isNotHere(ref) ? { ref, link: 'tracking id' } : undefined;
  }
  const managers = hasFlux ? fluxManagersOf(object) : [];
  return managers.length > 0 && managers.every(isNotHere)
    ? { ref: managers[0], link: 'Flux labels' }
    : undefined;
}

/** Whether another cluster holds a root of that name which may deploy here. `unknown` where one could not be read. */
export function livesElsewhere(
  { ref, link }: LostParent,
  { graph, observations: { otherRoots } }: RuleContext,
): 'yes' | 'no' | 'unknown' {
  if (link !== 'tracking id' && link !== 'Flux labels') return 'no';
  const { group, kind, name } = ref;
  const others = graph.clusters.filter(cluster => cluster !== graph);
  const mayDeployHere = (root: ClusterObject) =>
    root.group === group && (graph.destinationOf(root) ?? graph) === graph;
  if (
    otherRoots?.isUnplaced(kind, name) ||
    others.some(other => objectsNamed(other, kind, name).some(mayDeployHere))
  )
    return 'yes';
  const isUnread = otherRoots
    ? otherRoots.unreadKinds.includes(kind)
    : others.some(other => !other.wasRead({ group, kind }));
  return isUnread ? 'unknown' : 'no';
}
