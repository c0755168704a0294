import type { ClusterGraph } from '../../cluster/graph/ClusterGraph';
import type { CronJob } from '../../cluster/kinds/workloads/CronJob';
import { Job } from '../../cluster/kinds/workloads/Job';
import { trueCondition } from '../../model/util/conditions';
import { oncePerPair } from '../../model/util/oncePer';
import { timeOf } from '../../model/util/time';
import { finishedAt } from './jobHistory';

/** In milliseconds, among the successful runs that are still kept. */
export const longestSuccessOf = oncePerPair(
  (graph: ClusterGraph, cronJob: CronJob): number | undefined => {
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
      ? durations.reduce((a, b) => Math.max(a, b), 0)
      : undefined;
  },
);
