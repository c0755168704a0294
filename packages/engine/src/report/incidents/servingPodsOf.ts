import type { ClusterGraph } from '../../cluster/graph/ClusterGraph';
import { podsOf } from '../../cluster/graph/workloadLinks';
import {
  isLivePod,
  type Pod,
  runsToCompletion,
} from '../../cluster/kinds/workloads/Pod';
import type { ClusterObject } from '../../model/ClusterObject';

/** Those that are meant to stay up. */
export function servingPodsOf(
  graph: ClusterGraph,
  workload: ClusterObject,
): Pod[] {
  return podsOf(graph, workload).filter(
    pod => isLivePod(pod) && !runsToCompletion(pod),
  );
}
