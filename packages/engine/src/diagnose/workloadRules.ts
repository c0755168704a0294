import { cronJobNotRunning } from './jobs/cronJobNotRunning';
import { jobFailed } from './jobs/jobFailed';
import { jobFailsInInit } from './jobs/jobFailsInInit';
import { jobOverrunning } from './jobs/jobOverrunning';
import { jobQueueProblem } from './jobs/jobQueueProblem';
import { jobRerunByGitOps } from './jobs/jobRerunByGitOps';
import { jobStuckStopping } from './jobs/jobStuckStopping';
import { nodeNotReady } from './pods/nodeNotReady';
import { podFailed } from './pods/podFailed';
import { podNotRunning } from './pods/podNotRunning';
import type { Rule } from './rule/Rule';
import { budgetFailed } from './workloads/budgetFailed';
import { claimWithoutVolume } from './workloads/claimWithoutVolume';
import { danglingAddress } from './workloads/danglingAddress';
import { logAlert } from './workloads/logAlert';
import { noPodCreated } from './workloads/noPodCreated';
import { volumeFailed } from './workloads/volumeFailed';
import { workloadStalled } from './workloads/workloadStalled';

export const workloadRules: Rule[] = [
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
  claimWithoutVolume,
  volumeFailed,
  budgetFailed,
];
