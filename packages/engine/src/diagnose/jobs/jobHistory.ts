import type { ClusterGraph } from '../../cluster/graph/ClusterGraph';
import type { CronJob } from '../../cluster/kinds/workloads/CronJob';
import { Job } from '../../cluster/kinds/workloads/Job';
import { compareText } from '../../model/util/collections';
import { trueCondition } from '../../model/util/conditions';
import { byNewest, timeOf } from '../../model/util/time';

export function finishedAt(job: Job): string | undefined {
  return (
    job.status.completionTime ??
    (trueCondition(job, 'Failed') ?? trueCondition(job, 'Complete'))
      ?.lastTransitionTime
  );
}

export function newestFirst(a: Job, b: Job): number {
  return byNewest(a, b) || compareText(b.name, a.name);
}

export function runsOf(graph: ClusterGraph, cronJob: CronJob): Job[] {
  return graph.targetsOf(cronJob, 'owns').filter(Job.is).sort(newestFirst);
}

/** The failed runs since the last success, newest first. Earlier failures are only history. */
export function currentFailuresOf(
  graph: ClusterGraph,
  cronJob: CronJob,
): Job[] {
  const failures: Job[] = [];
  for (const run of runsOf(graph, cronJob)) {
    if (trueCondition(run, 'Complete')) break;
    if (!trueCondition(run, 'Failed')) continue;
    // A later success may be gone already, by its TTL or the history limit.
    if (
      timeOf(cronJob.status.lastSuccessfulTime) >
      timeOf(finishedAt(run) ?? run.creationTimestamp)
    )
      break;
    failures.push(run);
  }
  return failures;
}
