import type { ClusterGraph } from '../graph/ClusterGraph';
import { type CronJob, Job } from '../kinds/workloads';
import { trueCondition } from '../util/conditions';
import { timeOf } from '../util/time';
import { finishedAt } from './jobHistory';

/** In milliseconds, among the successful runs that are still kept. */
export function longestSuccessOf(
  graph: ClusterGraph,
  cronJob: CronJob,
): number | undefined {
  const durations = graph
    .targetsOf(cronJob, 'owns')
    .filter(Job.is)
    .filter(
      run =>
        trueCondition(run, 'Complete') &&
        run.status.startTime &&
        finishedAt(run),
    )
    .map(run => timeOf(finishedAt(run)) - timeOf(run.status.startTime));
  return durations.length > 0
    ? durations.reduce((a, b) => Math.max(a, b))
    : undefined;
}
