import type { Rule } from '../../evaluation/Rule';

export const autoscalerRules: Rule[] = [];
