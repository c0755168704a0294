import type { Rule } from '../evaluation/Rule';
import { apiServiceUnavailable } from './apiServiceUnavailable';
import { cascadeHalted } from './deletion/cascadeHalted';
import { claimHeld } from './deletion/claimHeld';
import { finalizerPending } from './deletion/finalizerPending';
import { namespaceStuck } from './deletion/namespaceStuck';
import { podStuck } from './deletion/podStuck';
import { dependencyNotReady } from './gitops/dependencyNotReady';
import { sourceNotReady } from './gitops/sourceNotReady';
import { jobFailed } from './job/jobFailed';
import { jobStuckStopping } from './job/jobStuckStopping';
import { podNotRunning } from './pod/podNotRunning';
import { releaseStuck } from './release/releaseStuck';
import { riskyRemediation } from './release/riskyRemediation';

export const builtInRules: readonly Rule[] = [
  jobFailed,
  jobStuckStopping,
  podNotRunning,
  claimHeld,
  podStuck,
  finalizerPending,
  namespaceStuck,
  cascadeHalted,
  apiServiceUnavailable,
  releaseStuck,
  riskyRemediation,
  dependencyNotReady,
  sourceNotReady,
];
