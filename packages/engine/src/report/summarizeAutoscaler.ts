import type { RuleContext } from '../cluster/graph/RuleContext';
import {
  type HorizontalPodAutoscaler,
  scaleTargetOf,
} from '../cluster/kinds/workloads/HorizontalPodAutoscaler';
import { assessAutoscaler } from '../diagnose/autoscalers/assessAutoscaler';
import { stateOf } from '../diagnose/autoscalers/stateOf';
import type { AutoscalerSummary } from '../model/AutoscalerState';
import { toRef } from '../model/Ref';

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
