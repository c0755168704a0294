import type { RuleContext } from '../../cluster/graph/RuleContext';
import type { HorizontalPodAutoscaler } from '../../cluster/kinds/workloads/HorizontalPodAutoscaler';
import { type Assessment, caseOf } from './AutoscalerCase';
import { cannotScale, cannotScaleEntries } from './cannotScale';
import { contested, contestedEntries } from './contested';
import { disabled, disabledEntries } from './disabled';
import { flapping, flappingEntries } from './flapping';
import { missingMetrics, missingMetricsEntries } from './missingMetrics';
import { saturated, saturatedEntries } from './saturated';
import { steady, steadyEntries } from './steady';

export const autoscalerEntries = {
  ...flappingEntries,
  ...contestedEntries,
  ...missingMetricsEntries,
  ...saturatedEntries,
  ...cannotScaleEntries,
  ...steadyEntries,
  ...disabledEntries,
};

/** An autoscaler gets one verdict. The order is that of cause: a fight over `replicas` also leaves it without metrics. */
export function assessAutoscaler(
  autoscaler: HorizontalPodAutoscaler,
  context: RuleContext,
): Assessment<keyof typeof autoscalerEntries> {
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
