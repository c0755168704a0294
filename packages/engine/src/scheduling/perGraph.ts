import type { ClusterGraph } from '../graph/ClusterGraph';

/** Builds an index on first use, and keeps it for as long as its graph lives. */
export function perGraph<T>(
  build: (graph: ClusterGraph) => T,
): (graph: ClusterGraph) => T {
  const built = new WeakMap<ClusterGraph, T>();
  return graph => {
    const index = built.get(graph) ?? build(graph);
    built.set(graph, index);
    return index;
  };
}
