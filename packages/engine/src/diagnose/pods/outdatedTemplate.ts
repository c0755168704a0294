import { named, titled } from '../../cluster/kinds/named';
import { CronJob } from '../../cluster/kinds/workloads/CronJob';
import { Job } from '../../cluster/kinds/workloads/Job';
import type { PodSpec } from '../../cluster/kinds/workloads/podSpec';
import { StatefulSet } from '../../cluster/kinds/workloads/StatefulSet';
import { podSpecOf } from '../../cluster/kinds/workloads/workloadKinds';
import type { ClusterObject } from '../../model/ClusterObject';
import type { Evidence } from '../../model/Finding';
import { fact } from '../rule/evidence';

function imagesOf({
  initContainers = [],
  containers = [],
}: PodSpec = {}): string {
  return [...initContainers, ...containers]
    .map(({ image }) => image)
    .join(', ');
}

/** Where a workload has been changed, but what is stuck keeps the old template and is not replaced by itself. */
export function outdatedTemplate([workload, child]: ClusterObject[]):
  | { evidence: Evidence[]; advice: string }
  | undefined {
  if (!child) return undefined;
  const [current, old] = [podSpecOf(workload), podSpecOf(child)];
  const evidence =
    imagesOf(current) === imagesOf(old)
      ? []
      : [
          ...fact(`Image in the ${workload.kind}`, imagesOf(current)),
          ...fact(`Image in the ${child.kind}`, imagesOf(old)),
        ];
  if (CronJob.is(workload) && Job.is(child)) {
    return {
      evidence,
      advice:
        current && old && JSON.stringify(current) !== JSON.stringify(old)
          ? `${titled(workload)} has changed since, but ${named(
              child,
            )} keeps the old template. Delete that Job; deleting only its pod brings the same pod back.`
          : `If you change the CronJob, delete ${named(
              child,
            )} too: it keeps its template. \`activeDeadlineSeconds\` would end such a run by itself.`,
    };
  }
  const revision = child.labels['controller-revision-hash'];
  const wanted = StatefulSet.is(workload) && workload.status.updateRevision;
  return revision && wanted && revision !== wanted
    ? {
        evidence,
        advice: `${titled(
          child,
        )} has an outdated revision, and a StatefulSet waits for a broken pod instead of replacing it. If the new template is the fix, delete that pod; its claims stay.`,
      }
    : undefined;
}
