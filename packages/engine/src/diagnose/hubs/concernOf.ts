import type { ClusterGraph } from '../../cluster/graph/ClusterGraph';
import { rootsIn } from '../../cluster/graph/remoteRoots';
import type { ClusterObject } from '../../model/ClusterObject';
import { reachable } from '../../model/util/collections';

/** A cluster's findings are about its own objects, what its roots deploy elsewhere, and the roots that deploy to it. */
export function concernOf(
  graph: ClusterGraph,
): (object: ClusterObject) => boolean {
  const others = graph.clusters.filter(cluster => cluster !== graph);
  const deployed = reachable(others.length > 0 ? rootsIn(graph) : [], object =>
    [
      ...graph.targetsOf(object, 'owns', 'manages', 'mounts', 'binds'),
      ...graph.sourcesOf(object, 'scales'),
    ].filter(({ cluster }) => cluster),
  );
  return object =>
    !object.cluster ||
    deployed.has(object) ||
    graph.destinationOf(object) === graph;
}
