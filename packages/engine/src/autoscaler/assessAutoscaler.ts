import type { RuleContext } from '../evaluation/Rule';
import type { HorizontalPodAutoscaler } from '../kinds/HorizontalPodAutoscaler';
import { cannotScale } from '../rules/autoscaler/cannotScale';
import { contested } from '../rules/autoscaler/contested';
import { disabled } from '../rules/autoscaler/disabled';
import { flapping } from '../rules/autoscaler/flapping';
import { missingMetrics } from '../rules/autoscaler/missingMetrics';
import { saturated } from '../rules/autoscaler/saturated';
import { steady } from '../rules/autoscaler/steady';
import { type Assessment, caseOf } from './AutoscalerCase';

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
