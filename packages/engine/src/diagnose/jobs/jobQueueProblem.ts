import { titled } from '../../cluster/kinds/named';
import { classifyJob } from '../../cluster/kinds/workloads/classifyJob';
import { isManagedElsewhere, Job } from '../../cluster/kinds/workloads/Job';
import { isYounger, MINUTE } from '../../model/util/time';
import { excerpt } from '../../model/util/wording';
import { fact } from '../rule/evidence';
import { defineRule } from '../rule/Rule';

const QUEUE_GRACE = 5 * MINUTE;

export const jobQueueProblem = defineRule({
  id: 'job-queue-problem',
  kinds: [Job],
  entries: {
    'job.queue-problem': {
      title: 'The queue of a Job reports a problem',
      meaning:
        'A Job waits for Kueue or another controller, and its newest event has been a warning for 5 minutes.',
      causes: ['The queue or its cluster is missing or misconfigured.'],
      fix: 'Fix what the queue reports. Do not resume the Job by hand.',
    },
  },
  check(job, { graph, now }) {
    if (!isManagedElsewhere(job) && !job.labels['kueue.x-k8s.io/queue-name'])
      return undefined;
    const { phase } = classifyJob(job, [], now);
    const {
      type,
      reason = 'Warning',
      message,
      firstSeen,
    } = graph.eventsOf(job).at(0)?.spec ?? {};
    const isWaiting = phase === 'suspended' || phase === 'never-started';
    if (
      !isWaiting ||
      type !== 'Warning' ||
      reason === 'FailedCreate' ||
      !message ||
      isYounger(firstSeen, QUEUE_GRACE, now)
    )
      return undefined;
    return {
      code: 'job.queue-problem',
      severity: 'warning',
      subject: job,
      summary: `${titled(job)} waits in a queue that reports ${excerpt(
        message,
      )}.`,
      evidence: fact(reason, message),
      advice:
        'Fix what the queue reports. Do not resume the Job by hand: the queue decides that.',
      since: firstSeen,
    };
  },
});
