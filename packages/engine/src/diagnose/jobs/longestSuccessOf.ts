import type { ClusterGraph } from '../../cluster/graph/ClusterGraph';
import { cronJobOf } from '../../cluster/graph/workloadLinks';
import type { CronJob } from '../../cluster/kinds/workloads/CronJob';
import { Job } from '../../cluster/kinds/workloads/Job';
import { trueCondition } from '../../model/util/conditions';
import { oncePer } from '../../model/util/oncePer';
import { timeOf } from '../../model/util/time';
import { finishedAt } from './jobHistory';

const longestSuccesses = oncePer((graph: ClusterGraph) => {
  const longest = new Map<CronJob, number>();
  for (const run of graph.list(Job)) {
    const cronJob = cronJobOf(graph, run);
    const { startTime } = run.status;
    if (
      !cronJob ||
      !trueCondition(run, 'Complete') ||
      !startTime ||
      !finishedAt(run)
    )
      continue;
    const duration = timeOf(finishedAt(run)) - timeOf(startTime);
    longest.set(cronJob, Math.max(duration, longest.get(cronJob) ?? 0));
  }
  return longest;
});

/** In milliseconds, among the successful runs that are still kept. */
export function longestSuccessOf(
  graph: ClusterGraph,
  cronJob: CronJob,
): number | undefined {
  return longestSuccesses(graph).get(cronJob);
}
