import { oncePerName } from '../../model/util/oncePer';
import { ClusterGraph } from './ClusterGraph';

/** Computes once for each namespace of a graph, when it is first asked for. */
export function perNamespace<V>(
  compute: (graph: ClusterGraph, namespace: string | undefined) => V,
): (graph: ClusterGraph, namespace: string | undefined) => V {
  return oncePerName((_, namespace) => namespace ?? '', compute);
}
