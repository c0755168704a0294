import type { ClusterObject } from '../../model/ClusterObject';
import type { ClusterGraph } from './ClusterGraph';
import { gitOpsKinds } from './destinations';

export function rootsIn(graph: ClusterGraph): ClusterObject[] {
  return gitOpsKinds.flatMap(kind => graph.list(kind));
}

/** The name of the cluster in view that a root deploys to, unless that is the root's own. */
export function spokeOf(
  graph: ClusterGraph,
  root: ClusterObject,
): string | undefined {
  const destination = graph.destinationOf(root);
  return destination === graph.of(root)
    ? undefined
    : destination?.identity?.name;
}

/** The roots of other clusters that deploy to this one. */
export function hubRootsOf(graph: ClusterGraph): ClusterObject[] {
  return graph.clusters
    .filter(cluster => cluster !== graph)
    .flatMap(rootsIn)
    .filter(root => graph.destinationOf(root) === graph);
}
