import type { ClusterGraph } from '../../cluster/graph/ClusterGraph';
import { isGitOpsRoot } from '../../cluster/graph/destinations';
import {
  servingPodsOf,
  workloadPathTo,
} from '../../cluster/graph/workloadLinks';
import { isHelmRecord } from '../../cluster/kinds/core/Secret';
import {
  containersOf,
  lengthOfRun,
} from '../../cluster/kinds/workloads/containersOf';
import { Job } from '../../cluster/kinds/workloads/Job';
import { isWorkload } from '../../cluster/kinds/workloads/workloadKinds';
import { finishedAt } from '../../diagnose/jobs/jobHistory';
import type { ClusterObject } from '../../model/ClusterObject';
import type { Suffering } from '../../model/Suffering';
import { oncePerPair } from '../../model/util/oncePer';
import { timeOf } from '../../model/util/time';

const LOOP_RESTARTS = 3;
/** The API's limit. */
const MAX_TTL_SECONDS = 2 ** 31;

type Traits = Pick<Suffering, 'isManager' | 'expiresAt' | 'runMs'>;

/** Whoever generates a Job's name also clears old runs away. */
function expiryOf(job: Job): string | undefined {
  const ttl = job.generateName ? 0 : job.spec.ttlSecondsAfterFinished;
  const end = finishedAt(job);
  if (ttl === undefined || !end) return undefined;
  return new Date(
    timeOf(end) + Math.min(Math.max(ttl, 0), MAX_TTL_SECONDS) * 1000,
  ).toISOString();
}

function lastRunOf(graph: ClusterGraph, workload: ClusterObject): number {
  return servingPodsOf(graph, workload)
    .flatMap(containersOf)
    .filter(({ role }) => role !== 'init')
    .reduce((longest, { status: { lastState, restartCount = 0 } }) => {
      const exit = lastState?.terminated;
      // One restart long ago says nothing of how often it crashes.
      return restartCount >= LOOP_RESTARTS && exit
        ? Math.max(longest, lengthOfRun(exit))
        : longest;
    }, 0);
}

const traitsOfTop = oncePerPair(
  (graph: ClusterGraph, top: ClusterObject): Traits => {
    if (isGitOpsRoot(top) || isHelmRecord(top)) return { isManager: true };
    const expiresAt = Job.is(top) && expiryOf(top);
    if (expiresAt) return { expiresAt };
    const runMs = isWorkload(top) && lastRunOf(graph, top);
    return runMs ? { runMs } : {};
  },
);

/** What must be remembered of an object to judge its recovery, since it may have gone by then. */
export function traitsOf(graph: ClusterGraph, object: ClusterObject): Traits {
  return traitsOfTop(graph, workloadPathTo(graph, object)[0]);
}
