import { hasEnded } from '../../cluster/kinds/workloads/classifyJob';
import { CronJob } from '../../cluster/kinds/workloads/CronJob';
import { Job } from '../../cluster/kinds/workloads/Job';
import { isFinishedPod, Pod } from '../../cluster/kinds/workloads/Pod';
import { isWorkload } from '../../cluster/kinds/workloads/workloadKinds';
import type { ClusterObject } from '../../model/ClusterObject';

/** Whether it is a workload that runs pods now, or will on its schedule. */
export function isRunning(object: ClusterObject): boolean {
  if (!isWorkload(object) || object.deletionTimestamp) return false;
  if (Pod.is(object)) return !isFinishedPod(object);
  if (CronJob.is(object) || Job.is(object))
    return !object.spec.suspend && !hasEnded(object);
  return !('replicas' in object.spec) || object.spec.replicas !== 0;
}
