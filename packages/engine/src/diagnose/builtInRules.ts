import { autoscalerStability } from './autoscalers/autoscalerStability';
import { apiServiceUnavailable } from './deletion/apiServiceUnavailable';
import { cameBack } from './deletion/cameBack';
import { cascadeHalted } from './deletion/cascadeHalted';
import { claimHeld } from './deletion/claimHeld';
import { claimHeldBySnapshot } from './deletion/claimHeldBySnapshot';
import { finalizerPending } from './deletion/finalizerPending';
import { namespaceStuck } from './deletion/namespaceStuck';
import { podStuck } from './deletion/podStuck';
import { applicationSetTrouble } from './gitops/applicationSetTrouble';
import { applicationStuck } from './gitops/applicationStuck';
import { controllerStopped } from './gitops/controllerStopped';
import { dependencyNotReady } from './gitops/dependencyNotReady';
import { kustomizationStuck } from './gitops/kustomizationStuck';
import { longSuspended } from './gitops/longSuspended';
import { memberMissing } from './gitops/memberMissing';
import { notPickedUp } from './gitops/notPickedUp';
import { pausedForRollback } from './gitops/pausedForRollback';
import { sourceFailed } from './gitops/sourceFailed';
import { sourceNotReady } from './gitops/sourceNotReady';
import { cronJobNotRunning } from './jobs/cronJobNotRunning';
import { jobFailed } from './jobs/jobFailed';
import { jobFailsInInit } from './jobs/jobFailsInInit';
import { jobOverrunning } from './jobs/jobOverrunning';
import { jobQueueProblem } from './jobs/jobQueueProblem';
import { jobRerunByGitOps } from './jobs/jobRerunByGitOps';
import { jobStuckStopping } from './jobs/jobStuckStopping';
import { customResourceUnwell } from './operators/customResourceUnwell';
import { plainReleaseStuck } from './plainHelm/plainReleaseStuck';
import { nodeNotReady } from './pods/nodeNotReady';
import { podFailed } from './pods/podFailed';
import { podNotRunning } from './pods/podNotRunning';
import { releaseDrifted } from './releases/releaseDrifted';
import { releaseStuck } from './releases/releaseStuck';
import { riskyRemediation } from './releases/riskyRemediation';
import type { BuiltInRule, Rule } from './rule/Rule';
import { noAddress } from './serving/noAddress';
import { routeBroken } from './serving/routeBroken';
import { serviceUnreachable } from './serving/serviceUnreachable';
import { budgetBlocksDrain } from './workloads/budgetBlocksDrain';
import { budgetFailed } from './workloads/budgetFailed';
import { claimCameBackEmpty } from './workloads/claimCameBackEmpty';
import { claimNotResized } from './workloads/claimNotResized';
import { claimWithoutVolume } from './workloads/claimWithoutVolume';
import { danglingAddress } from './workloads/danglingAddress';
import { keepsBeingEvicted } from './workloads/keepsBeingEvicted';
import { logAlert } from './workloads/logAlert';
import { noPodCreated } from './workloads/noPodCreated';
import { volumeFailed } from './workloads/volumeFailed';
import { workloadStalled } from './workloads/workloadStalled';
import { outlivedParent } from './zombies/outlivedParent';

/** Where two problems of one object explain something equally well, the earlier rule's is told first. */
export const ruleTable: readonly BuiltInRule[] = [
  cronJobNotRunning,
  jobFailed,
  jobFailsInInit,
  jobOverrunning,
  jobQueueProblem,
  jobRerunByGitOps,
  jobStuckStopping,
  nodeNotReady,
  podFailed,
  podNotRunning,
  danglingAddress,
  logAlert,
  noPodCreated,
  workloadStalled,
  keepsBeingEvicted,
  claimWithoutVolume,
  claimNotResized,
  claimCameBackEmpty,
  volumeFailed,
  budgetFailed,
  budgetBlocksDrain,
  serviceUnreachable,
  routeBroken,
  noAddress,
  autoscalerStability,
  dependencyNotReady,
  sourceNotReady,
  sourceFailed,
  kustomizationStuck,
  notPickedUp,
  applicationStuck,
  applicationSetTrouble,
  memberMissing,
  controllerStopped,
  longSuspended,
  pausedForRollback,
  outlivedParent,
  customResourceUnwell,
  claimHeld,
  claimHeldBySnapshot,
  podStuck,
  finalizerPending,
  namespaceStuck,
  cascadeHalted,
  apiServiceUnavailable,
  cameBack,
  releaseStuck,
  releaseDrifted,
  riskyRemediation,
  plainReleaseStuck,
];

export const builtInRules: readonly Rule[] = ruleTable;
