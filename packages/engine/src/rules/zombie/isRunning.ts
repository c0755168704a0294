import {
  CronJob,
  isFinishedPod,
  isWorkload,
  Job,
  Pod,
} from '../../kinds/workloads';
import type { ClusterObject } from '../../model/ClusterObject';
import { trueCondition } from '../../util/conditions';

/** Whether it is a workload that runs pods now, or will on its schedule. */
export function isRunning(object: ClusterObject): boolean {
  if (!isWorkload(object) || object.deletionTimestamp) return false;
  if (Pod.is(object)) return !isFinishedPod(object);
  if (CronJob.is(object) || Job.is(object))
    return (
      !object.spec.suspend &&
      !trueCondition(object, 'Complete') &&
      !trueCondition(object, 'Failed')
    );
  return !('replicas' in object.spec) || object.spec.replicas !== 0;
}
