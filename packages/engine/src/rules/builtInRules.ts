import type { Rule } from '../evaluation/Rule';
import { apiServiceUnavailable } from './apiServiceUnavailable';
import { cascadeHalted } from './deletion/cascadeHalted';
import { claimHeld } from './deletion/claimHeld';
import { finalizerPending } from './deletion/finalizerPending';
import { namespaceStuck } from './deletion/namespaceStuck';
import { podStuck } from './deletion/podStuck';
import { releaseStuck } from './release/releaseStuck';
import { riskyRemediation } from './release/riskyRemediation';
import { autoscalerRules } from './autoscaler/autoscalerRules';
import { gitOpsRules } from './gitops/gitOpsRules';
import { workloadRules } from './workload/workloadRules';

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
