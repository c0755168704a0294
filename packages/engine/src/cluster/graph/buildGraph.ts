import type { Snapshot } from '../../model/Snapshot';
import { inSteps } from '../../model/util/inSteps';
import { ClusterGraph } from './ClusterGraph';
import { gitOpsKinds } from './destinations';
import { edgesOf } from './edgesOf';
import { findDestination } from './findDestination';
import { usualGitOpsNamespaces } from './systemNamespaces';

/** Yields often, so that a server can give way to other work. */
export function* buildGraph(
  snapshot: Snapshot,
  gitOpsNamespaces = usualGitOpsNamespaces,
): Generator<void, ClusterGraph> {
  const graph = new ClusterGraph(snapshot, gitOpsNamespaces);
  const clusters = [
    graph,
    ...(snapshot.others ?? []).map(
      other => new ClusterGraph(other, gitOpsNamespaces, graph),
    ),
  ];
  for (const cluster of clusters) yield* cluster.fill();
  const roots = clusters.flatMap(cluster =>
    gitOpsKinds.flatMap(kind => cluster.list(kind)),
  );
  yield* inSteps(roots, root =>
    graph.of(root).setDestination(root, findDestination(graph.of(root), root)),
  );
  for (const cluster of clusters)
    yield* inSteps(cluster.objects, object =>
      graph.edges.declare(object, edgesOf(cluster, object)),
    );
  return graph;
}
