import { podsOf } from '../../cluster/graph/workloadLinks';
import { isFinishedPod } from '../../cluster/kinds/workloads/Pod';
import type { ClusterObject } from '../../model/ClusterObject';
import { trueCondition } from '../../model/util/conditions';
import type { AutoscalerCase } from './AutoscalerCase';

/** The target with its unready pods, if it has any or has no pod at all. Their problems may explain the autoscaler's. */
export function unreadyPartsOf({
  graph,
  target,
}: AutoscalerCase): ClusterObject[] {
  if (!target) return [];
  const pods = podsOf(graph, target).filter(pod => !isFinishedPod(pod));
  const unready = pods.filter(pod => !trueCondition(pod, 'Ready'));
  return pods.length === 0 || unready.length > 0 ? [target, ...unready] : [];
}
