import { retainsVolumes, savesLogs } from '../../access/ActionAccess';
import { need } from '../../access/needs';
import { Job } from '../../cluster/kinds/workloads/Job';
import { keepData } from '../data/keepData';
import {
  reservationSteps,
  UNTIL_RESERVED,
  verifyBinding,
} from '../data/reservationSteps';
import type { Draft } from '../draft/Draft';
import { findTargets } from '../draft/findTargets';
import { addToRemoval } from '../removal/addToRemoval';
import { verifyStaysGone, waitUntilGone } from '../draft/waitSteps';
import type { PlannableAction } from './ActionDefinition';
import {
  deleteJobStep,
  guardPreDeleteHook,
  isTerminal,
  requireTerminal,
  warnOfReturn,
} from './jobSteps';

function jobsToPurge(draft: Draft): Job[] {
  const {
    request: { target, entity },
    confirmed,
  } = draft;
  const found = findTargets(draft, Job);
  if (target) return found;
  for (const namespace of entity?.selection.namespaces ?? [undefined])
    draft.requireRead(Job, namespace);
  // A Job that has finished since the confirmation is left for the next purge.
  const finished = found.filter(
    job =>
      isTerminal(draft, job) &&
      !job.deletionTimestamp &&
      (confirmed?.removes(job) ?? true),
  );
  if (finished.length === 0 && !confirmed)
    draft.block('not-applicable', 'There is no finished Job to purge.');
  return finished;
}

function plan(draft: Draft): void {
  const jobs = jobsToPurge(draft);
  if (jobs.length === 0) return;
  for (const job of jobs) {
    requireTerminal(draft, job);
    guardPreDeleteHook(draft, job);
  }
  addToRemoval(draft, jobs);
  const data = keepData(draft);
  const forGood = jobs.filter(job => !warnOfReturn(draft, job));
  draft.steps.push(
    ...jobs.map(job => deleteJobStep(draft, job)),
    ...reservationSteps(draft, data.reservable, UNTIL_RESERVED),
    waitUntilGone(jobs[0], draft.effects.goes),
    ...data.afterRemoval,
    ...data.reservable.map(kept => verifyBinding(kept)),
    ...(forGood.length > 0 ? [verifyStaysGone(forGood[0], forGood)] : []),
  );
}

export const purgeJob: PlannableAction = {
  effect: 'delete',
  scope: 'object',
  access: {
    sees: 'everything',
    needs: [...need('delete', [Job]), ...savesLogs, ...retainsVolumes],
    onCustomKinds: ['patch'],
  },
  wording: {
    label: 'Purge',
    title: 'Purge Job',
    titleForAll: 'Purge all finished Jobs',
  },
  plan,
};
