import { HorizontalPodAutoscaler } from '../../cluster/kinds/workloads/HorizontalPodAutoscaler';
import { defineRule, type Rule } from '../rule/Rule';
import { assessAutoscaler } from './assessAutoscaler';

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
