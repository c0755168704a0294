import { assessAutoscaler } from '../../autoscaler/assessAutoscaler';
import { defineRule, type Rule } from '../../evaluation/Rule';
import { HorizontalPodAutoscaler } from '../../kinds/HorizontalPodAutoscaler';

export const autoscalerRules: Rule[] = [
  defineRule({
    id: 'autoscaler-stability',
    kinds: [HorizontalPodAutoscaler],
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
  }),
];
