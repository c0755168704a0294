import { fact } from '../../evaluation/evidence';
import { defineRule } from '../../evaluation/Rule';
import { classifyJob } from '../../job/classifyJob';
import { isManagedElsewhere } from '../../job/isManagedElsewhere';
import { Job } from '../../kinds/workloads';
import { ageOf, MINUTE } from '../../util/time';
import { excerpt, titled } from '../../util/wording';

const QUEUE_GRACE = 5 * MINUTE;

export const jobQueueProblem = defineRule({
  id: 'job-queue-problem',
  kinds: [Job],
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
      ageOf(firstSeen, now) < QUEUE_GRACE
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
