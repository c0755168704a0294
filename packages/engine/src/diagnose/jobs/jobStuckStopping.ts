import { cronJobOf, podsOf } from '../../cluster/graph/workloadLinks';
import { named, titled } from '../../cluster/kinds/named';
import { classifyJob } from '../../cluster/kinds/workloads/classifyJob';
import { Job } from '../../cluster/kinds/workloads/Job';
import { isFinishedPod } from '../../cluster/kinds/workloads/Pod';
import { sentences } from '../../model/util/wording';
import { whyPodStays } from '../deletion/whyPodStays';
import { conditionFacts } from '../rule/evidence';
import { defineRule } from '../rule/Rule';
import { failureReason } from './jobFailure';

export const jobStuckStopping = defineRule({
  id: 'job-stuck-stopping',
  kinds: [Job],
  entries: {
    'job.stuck-stopping': {
      title: 'A Job does not end',
      meaning:
        'The Job has already succeeded or failed, but one of its pods is still there 2 minutes after its grace period.',
      causes: ['The node of the pod is down.', 'A finalizer holds the pod.'],
      fix: 'Repair the node, or find out which finalizer holds the pod. Changing the Job’s deadline does not help.',
    },
  },
  check(job, { graph, now }) {
    const { phase, condition } = classifyJob(job, [], now);
    if (phase !== 'stuck-stopping') return undefined;
    const pods = podsOf(graph, job).filter(
      pod => !isFinishedPod(pod) || pod.finalizers.length > 0,
    );
    const outcome =
      condition?.type === 'FailureTarget'
        ? `has failed ${failureReason(job, condition)}`
        : 'has succeeded';
    const cronJob = cronJobOf(graph, job);
    // A pod past its deletion time has a problem of its own, which this one takes in.
    const undeleted = pods.find(pod => !pod.deletionTimestamp);
    return {
      code: 'job.stuck-stopping',
      severity: 'warning',
      role: 'lasting',
      stops: 'both',
      subject: job,
      chain: pods.slice(0, 1),
      waitsOn: pods.filter(pod => pod.deletionTimestamp),
      summary: sentences(
        `${titled(
          job,
        )} ${outcome}, but does not end while a pod of it is left.`,
        cronJob?.spec.concurrencyPolicy === 'Forbid' &&
          `Until then ${named(cronJob)} starts no new run.`,
      ),
      evidence: conditionFacts(condition),
      advice: sentences(
        undeleted && whyPodStays(graph, undeleted).advice,
        'The Job ends by itself once its pods have stopped; another deadline would change nothing.',
      ),
      since: condition?.lastTransitionTime,
    };
  },
});
