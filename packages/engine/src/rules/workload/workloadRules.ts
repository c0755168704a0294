import type { Rule } from '../../evaluation/Rule';
import { cronJobNotRunning } from '../job/cronJobNotRunning';
import { jobFailed } from '../job/jobFailed';
import { jobFailsInInit } from '../job/jobFailsInInit';
import { jobOverrunning } from '../job/jobOverrunning';
import { jobQueueProblem } from '../job/jobQueueProblem';
import { jobRerunByGitOps } from '../job/jobRerunByGitOps';
import { jobStuckStopping } from '../job/jobStuckStopping';
import { nodeNotReady } from '../pod/nodeNotReady';
import { podFailed } from '../pod/podFailed';
import { podNotRunning } from '../pod/podNotRunning';
import { budgetFailed } from './budgetFailed';
import { danglingAddress } from './danglingAddress';
import { logAlert } from './logAlert';
import { noPodCreated } from './noPodCreated';
import { workloadStalled } from './workloadStalled';
import { claimWithoutVolume } from './claimWithoutVolume';
import { volumeFailed } from './volumeFailed';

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
