import type { ClusterGraph } from '../../cluster/graph/ClusterGraph';
import { rootsIn } from '../../cluster/graph/remoteRoots';
import type { ClusterObject } from '../../model/ClusterObject';
import { reachable } from '../../model/util/collections';
import { oncePer } from '../../model/util/oncePer';

const deployedElsewhere = oncePer((graph: ClusterGraph) =>
  reachable(rootsIn(graph), object =>
    [
      ...graph.targetsOf(object, 'owns', 'manages', 'mounts', 'binds'),
      ...graph.sourcesOf(object, 'scales'),
    ].filter(({ cluster }) => cluster),
  ),
);

/** A cluster's findings are about its own objects, what its roots deploy elsewhere, and the roots that deploy to it. */
export function isOfConcern(
  graph: ClusterGraph,
  object: ClusterObject,
): boolean {
  return (
    !object.cluster ||
    graph.destinationOf(object) === graph ||
    deployedElsewhere(graph).has(object)
  );
}
