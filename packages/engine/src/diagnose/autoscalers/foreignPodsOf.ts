import { selectPods } from '../../cluster/graph/selectPods';
import { workloadPathTo } from '../../cluster/graph/workloadLinks';
import { named } from '../../cluster/kinds/named';
import { Deployment } from '../../cluster/kinds/workloads/Deployment';
import type { Pod } from '../../cluster/kinds/workloads/Pod';
import { StatefulSet } from '../../cluster/kinds/workloads/StatefulSet';
import { unique } from '../../model/util/collections';
import type { AutoscalerCase } from './AutoscalerCase';

/** An autoscaler measures every pod that its target's selector matches, whoever owns it. */
export function foreignPodsOf({ graph, target }: AutoscalerCase): Pod[] {
  if (!target || !(Deployment.is(target) || StatefulSet.is(target))) return [];
  const { selector } = target.spec;
  if (!selector?.matchLabels && !selector?.matchExpressions) return [];
  return selectPods(graph, target.namespace, selector).filter(
    pod =>
      !pod.deletionTimestamp &&
      pod.status.phase !== 'Failed' &&
      workloadPathTo(graph, pod)[0] !== target,
  );
}

export function describeForeignPod(
  { graph, targetName }: AutoscalerCase,
  pod: Pod,
) {
  const path = workloadPathTo(graph, pod);
  return {
    chain: unique([path[0], pod]),
    why: `The selector of ${targetName} also matches ${named(pod)}${
      path.length > 1 ? ` of ${named(path[0])}` : ''
    }, so that pod is measured too.`,
    advice: `Give the pods of ${named(
      path[0],
    )} labels that this selector does not match. The selector itself cannot be changed in place.`,
  };
}
