import type { Rule } from '../../evaluation/Rule';
import { jobFailed } from '../job/jobFailed';
import { jobStuckStopping } from '../job/jobStuckStopping';
import { podNotRunning } from '../pod/podNotRunning';

export const workloadRules: Rule[] = [
  jobFailed,
  jobStuckStopping,
  podNotRunning,
];
