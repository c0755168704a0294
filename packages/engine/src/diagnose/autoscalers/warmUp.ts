import { Pod } from '../../cluster/kinds/workloads/Pod';
import { ReplicaSet } from '../../cluster/kinds/workloads/ReplicaSet';
import { MINUTE, SECOND, timeOf } from '../../model/util/time';
import type { AutoscalerCase } from './AutoscalerCase';
import type { Rescale } from './Rescale';

const WARM_UP = 5 * MINUTE;
/** Pods that appear this close to a scale-up are its result. */
const RESULT_LAG = 10 * SECOND;
/** Every workload begins with new pods, so those say nothing. */
const FIRST_START = MINUTE;

export const WARM_UP_ADVICE =
  'If CPU used during startup is counted as load, delay readiness with a startup or readiness probe until the warm-up ends, size the CPU requests for it, and set `behavior.scaleUp.stabilizationWindowSeconds`.';

/** Whether a scale-up on CPU came soon after pods started for some other reason, such as a release. */
export function followsPodStarts(
  { graph, target, state }: AutoscalerCase,
  rescales: Rescale[],
): boolean {
  if (!target || !state.metrics.some(({ name }) => /^cpu\b/.test(name)))
    return false;
  const ups = rescales.filter(({ direction }) => direction === 'up');
  return graph
    .descendantsOf(target)
    .filter(object => Pod.is(object) || ReplicaSet.is(object))
    .map(({ creationTimestamp }) => timeOf(creationTimestamp))
    .some(
      start =>
        start - timeOf(target.creationTimestamp) > FIRST_START &&
        ups.every(({ at }) => Math.abs(start - at) > RESULT_LAG) &&
        ups.some(({ at }) => at > start && at - start <= WARM_UP),
    );
}
