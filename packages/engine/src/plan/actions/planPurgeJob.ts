import type { Job } from '../../cluster/kinds/workloads/Job';
import { keepData, reservationSteps } from '../data/keepData';
import type { Draft } from '../Draft';
import { addToRemoval } from '../removal/addToRemoval';
import { verifyStaysGone, waitUntilGone } from '../waitSteps';
import {
  deleteJobStep,
  guardPreDeleteHook,
  requireTerminal,
  warnOfReturn,
} from './jobSteps';

export function planPurgeJob(draft: Draft, jobs: Job[]): void {
  for (const job of jobs) {
    requireTerminal(draft, job);
    guardPreDeleteHook(draft, job);
  }
  addToRemoval(draft, jobs);
  const data = keepData(draft);
  const forGood = jobs.filter(job => !warnOfReturn(draft, job));
  draft.steps.push(
    ...data.retain,
    ...jobs.map(job => deleteJobStep(draft, job)),
    ...reservationSteps(data.reservable),
    waitUntilGone(jobs[0], draft.removal),
    ...data.afterRemoval,
    ...(forGood.length > 0 ? [verifyStaysGone(forGood[0], forGood)] : []),
  );
}
