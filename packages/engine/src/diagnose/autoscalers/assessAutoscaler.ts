import type { RuleContext } from '../../cluster/graph/RuleContext';
import type { HorizontalPodAutoscaler } from '../../cluster/kinds/workloads/HorizontalPodAutoscaler';
import { type Assessment, caseOf } from './AutoscalerCase';
import { cannotScale } from './cannotScale';
import { contested } from './contested';
import { disabled } from './disabled';
import { flapping } from './flapping';
import { missingMetrics } from './missingMetrics';
import { saturated } from './saturated';
import { steady } from './steady';

/** An autoscaler gets one verdict. The order is that of cause: a fight over `replicas` also leaves it without metrics. */
export function assessAutoscaler(
  autoscaler: HorizontalPodAutoscaler,
  context: RuleContext,
): Assessment {
  const known = caseOf(autoscaler, context);
  const trouble =
    cannotScale(known) ??
    disabled(known) ??
    contested(known) ??
    missingMetrics(known);
  // The new pods of a flapping autoscaler cause brief gaps, which must not hide it.
  if (trouble && trouble.verdict !== 'waiting') return trouble;
  return flapping(known) ?? trouble ?? saturated(known) ?? steady(known);
}
