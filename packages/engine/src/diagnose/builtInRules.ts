import { autoscalerRules } from './autoscalers/autoscalerRules';
import { apiServiceUnavailable } from './deletion/apiServiceUnavailable';
import { cascadeHalted } from './deletion/cascadeHalted';
import { claimHeld } from './deletion/claimHeld';
import { finalizerPending } from './deletion/finalizerPending';
import { namespaceStuck } from './deletion/namespaceStuck';
import { podStuck } from './deletion/podStuck';
import { gitOpsRules } from './gitOpsRules';
import { releaseStuck } from './releases/releaseStuck';
import { riskyRemediation } from './releases/riskyRemediation';
import type { Rule } from './rule/Rule';
import { workloadRules } from './workloadRules';

export const builtInRules: readonly Rule[] = [
  ...workloadRules,
  ...autoscalerRules,
  ...gitOpsRules,
  claimHeld,
  podStuck,
  finalizerPending,
  namespaceStuck,
  cascadeHalted,
  apiServiceUnavailable,
  releaseStuck,
  riskyRemediation,
];
