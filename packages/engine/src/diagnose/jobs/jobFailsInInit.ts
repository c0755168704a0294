import { podsOf } from '../../cluster/graph/workloadLinks';
import { classifyJob } from '../../cluster/kinds/workloads/classifyJob';
import { Job } from '../../cluster/kinds/workloads/Job';
import { byNewest } from '../../model/util/time';
import { describeExit, exitFacts, failedExitOf } from '../pods/containerExit';
import { crashLoopEntries } from '../pods/crashLoop';
import { podProblems } from '../pods/podProblems';
import { fact } from '../rule/evidence';
import { defineRule } from '../rule/Rule';

/** One failure may be a dependency that was not up yet. */
const FAILURES_OF_A_PATTERN = 2;

/** With `restartPolicy: Never` no single pod loops: each fails once and is replaced. */
export const jobFailsInInit = defineRule({
  id: 'job-fails-in-init',
  kinds: [Job],
  entries: { 'pod.init-failing': crashLoopEntries['pod.init-failing'] },
  check(job, context) {
    const { graph, now } = context;
    if (
      classifyJob(job, [], now).phase !== 'retrying' ||
      job.deletionTimestamp ||
      job.status.succeeded
    )
      return undefined;
    const attempts = podsOf(graph, job)
      .filter(({ status }) => status.phase !== 'Pending')
      .sort(byNewest);
    const failures = Math.max(attempts.length, job.status.failed ?? 0);
    const exit = attempts[0] && failedExitOf(attempts[0]);
    if (
      !exit ||
      failures < FAILURES_OF_A_PATTERN ||
      !attempts.every(
        pod =>
          pod.status.phase === 'Failed' &&
          failedExitOf(pod)?.container.role === 'init',
      )
    )
      return undefined;
    return podProblems(context, attempts[0], {
      code: 'pod.init-failing',
      predicate: `never reaches its work: each pod fails before it starts. In the last, ${describeExit(
        exit,
      )}.`,
      evidence: [...exitFacts(exit), ...fact('Failed pods', failures)],
      advice:
        'Fix what the init container reports. The Job keeps trying until its `backoffLimit` is spent.',
      since: job.status.startTime,
    });
  },
});
