import type { RuleContext } from '../evaluation/Rule';
import { scaleTargetOf } from '../graph/references';
import type { HorizontalPodAutoscaler } from '../kinds/HorizontalPodAutoscaler';
import { toRef } from '../model/Ref';
import { assessAutoscaler } from './assessAutoscaler';
import type { AutoscalerSummary } from './AutoscalerState';
import { stateOf } from './stateOf';

export function summarizeAutoscaler(
  autoscaler: HorizontalPodAutoscaler,
  context: RuleContext,
): AutoscalerSummary {
  const { verdict, detail } = assessAutoscaler(autoscaler, context);
  return {
    ref: toRef(autoscaler),
    target: scaleTargetOf(autoscaler),
    verdict,
    detail,
    state: stateOf(autoscaler),
  };
}
