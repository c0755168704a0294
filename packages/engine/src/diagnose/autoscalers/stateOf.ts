import type { HorizontalPodAutoscaler } from '../../cluster/kinds/workloads/HorizontalPodAutoscaler';
import type { AutoscalerState } from '../../model/AutoscalerState';
import { conditionOf, falseCondition } from '../../model/util/conditions';
import { readMetrics } from './readMetrics';

/** Whether this status was written by the pass that rescaled. `currentReplicas` is then the count before. */
export function hasJustRescaled(autoscaler: HorizontalPodAutoscaler): boolean {
  const {
    currentReplicas = 0,
    desiredReplicas,
    lastScaleTime,
  } = autoscaler.status;
  if (desiredReplicas === undefined || desiredReplicas === currentReplicas)
    return false;
  if (conditionOf(autoscaler, 'AbleToScale')?.reason === 'SucceededRescale')
    return true;
  // A pass that fails leaves an earlier `desiredReplicas` standing.
  return (
    lastScaleTime !== undefined &&
    !falseCondition(autoscaler, 'AbleToScale') &&
    !falseCondition(autoscaler, 'ScalingActive')
  );
}

export function stateOf(autoscaler: HorizontalPodAutoscaler): AutoscalerState {
  const { spec, status } = autoscaler;
  const { currentReplicas, desiredReplicas, lastScaleTime } = status;
  return {
    replicas:
      (hasJustRescaled(autoscaler) ? desiredReplicas : currentReplicas) ?? 0,
    desiredReplicas,
    minReplicas: spec.minReplicas ?? 1,
    maxReplicas: spec.maxReplicas,
    lastScaleTime,
    metrics: readMetrics(autoscaler),
    conditions: (status.conditions ?? []).flatMap(
      ({ type, status: value, reason, message }) =>
        type && value ? [{ type, status: value, reason, message }] : [],
    ),
  };
}
