import { cronJobOf, podsOf } from '../../cluster/graph/workloadLinks';
import { titled } from '../../cluster/kinds/named';
import { classifyJob } from '../../cluster/kinds/workloads/classifyJob';
import { isManagedElsewhere, Job } from '../../cluster/kinds/workloads/Job';
import { formatDuration, isOlder, MINUTE, SECOND } from '../../model/util/time';
import { fact } from '../rule/evidence';
import { defineRule } from '../rule/Rule';
import { longestSuccessOf } from './longestSuccessOf';

const DEADLINE_MARGIN = 5 * MINUTE;
const TIMES_THE_HISTORY = 3;
const HISTORY_MARGIN = 30 * MINUTE;

export const jobOverrunning = defineRule({
  id: 'job-overrunning',
  kinds: [Job],
  entries: {
    'job.overrunning': {
      title: 'A Job runs far too long',
      meaning:
        'The Job is still active 5 minutes after its deadline. Or it has run three times as long as the longest successful run that its CronJob still keeps, and at least 30 minutes longer.',
      causes: [
        'The work hangs or has grown.',
        'The controller manager is down.',
      ],
      fix: 'Read its log. If it hangs, delete the Job and set `activeDeadlineSeconds`.',
    },
  },
  check(job, { graph, now }) {
    const { phase } = classifyJob(job, [], now);
    if (
      (phase !== 'running' && phase !== 'retrying') ||
      job.deletionTimestamp ||
      isManagedElsewhere(job)
    )
      return undefined;
    const hasRunFor = (time: number) =>
      isOlder(job.status.startTime, time, now);
    const cronJob = cronJobOf(graph, job);
    const deadline = (job.spec.activeDeadlineSeconds ?? Infinity) * SECOND;
    const isPastDeadline = hasRunFor(deadline + DEADLINE_MARGIN);
    const usual =
      (cronJob && hasRunFor(HISTORY_MARGIN)
        ? longestSuccessOf(graph, cronJob)
        : undefined) ?? Infinity;
    if (
      !isPastDeadline &&
      !hasRunFor(Math.max(usual * TIMES_THE_HISTORY, usual + HISTORY_MARGIN))
    )
      return undefined;
    return {
      code: 'job.overrunning',
      severity: 'warning',
      subject: cronJob ?? job,
      chain: [job, ...podsOf(graph, job).slice(0, 1)],
      involves: [job],
      waitsOn: [job, ...podsOf(graph, job)],
      summary: isPastDeadline
        ? `${titled(job)} is still active past its deadline of ${formatDuration(
            deadline,
          )}.`
        : `${titled(
            job,
          )} has been running far longer than earlier runs, which took at most ${formatDuration(
            usual,
          )}.`,
      evidence: fact('Started', job.status.startTime),
      advice: isPastDeadline
        ? 'The Job controller should have ended it. Check that the controller manager is running.'
        : 'Read its log to see whether it still makes progress. If it hangs, delete the Job, and bound later runs with `activeDeadlineSeconds`.',
      since: job.status.startTime,
    };
  },
});
