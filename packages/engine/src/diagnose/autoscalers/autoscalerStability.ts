import { HorizontalPodAutoscaler } from '../../cluster/kinds/workloads/HorizontalPodAutoscaler';
import { defineRule } from '../rule/Rule';
import { assessAutoscaler, autoscalerEntries } from './assessAutoscaler';

export const autoscalerStability = defineRule({
  id: 'autoscaler-stability',
  kinds: [HorizontalPodAutoscaler],
  entries: autoscalerEntries,
  check(autoscaler, context) {
    if (autoscaler.deletionTimestamp) return undefined;
    const { problem } = assessAutoscaler(autoscaler, context);
    return (
      problem && {
        subject: autoscaler,
        chain: context.graph.targetsOf(autoscaler, 'scales'),
        ...problem,
      }
    );
  },
});
