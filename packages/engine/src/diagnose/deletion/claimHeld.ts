import type { ClusterGraph } from '../../cluster/graph/ClusterGraph';
import { workloadPathTo } from '../../cluster/graph/workloadLinks';
import { isOnItsWayOut } from '../../cluster/health/gitops/isDecommissioning';
import { named, titled } from '../../cluster/kinds/named';
import { PersistentVolume } from '../../cluster/kinds/storage/PersistentVolume';
import { PersistentVolumeClaim } from '../../cluster/kinds/storage/PersistentVolumeClaim';
import { hasEnded } from '../../cluster/kinds/workloads/classifyJob';
import { CronJob } from '../../cluster/kinds/workloads/CronJob';
import { Job } from '../../cluster/kinds/workloads/Job';
import { isFinishedPod, Pod } from '../../cluster/kinds/workloads/Pod';
import type { ClusterObject } from '../../model/ClusterObject';
import { code, counted, listed, sentences } from '../../model/util/wording';
import { fact } from '../rule/evidence';
import { defineRule } from '../rule/Rule';
import { CLAIM_PROTECTION, claimHolders, isLeaving } from './claimHolders';
import { DEADLOCK_GRACE, FINALIZER_GRACE, isOverdue } from './graces';

/** The pod, and the Job or the long-lived workload that it belongs to. */
function holderChain(graph: ClusterGraph, pod: Pod): ClusterObject[] {
  const path = workloadPathTo(graph, pod);
  const workload = path.find(Job.is) ?? path[0];
  return workload === pod ? [pod] : [pod, workload];
}

function describeHolder(graph: ClusterGraph, pod: Pod): string {
  const [, workload] = holderChain(graph, pod);
  if (!workload)
    return `The ${isFinishedPod(pod) ? 'finished' : 'running'} ${named(pod)}`;
  return `${titled(pod)} of ${hasEnded(workload) ? 'the finished ' : ''}${named(
    workload,
  )}`;
}

export function describeFate(
  graph: ClusterGraph,
  claim: PersistentVolumeClaim,
  holder = 'that pod',
): string | undefined {
  const volume = graph.targetsOf(claim, 'binds').find(PersistentVolume.is);
  const policy = volume?.spec.persistentVolumeReclaimPolicy;
  if (!volume || !policy) {
    return (
      claim.spec.volumeName &&
      `Removing the holder may destroy the disk: the reclaim policy of volume ${code(
        claim.spec.volumeName,
      )} is not known.`
    );
  }
  return policy === 'Retain'
    ? `The data will stay, because ${named(
        volume,
      )} has the reclaim policy Retain.`
    : `Removing ${holder} will also destroy the disk, because ${named(
        volume,
      )} has the reclaim policy ${policy}.`;
}

export const claimHeld = defineRule({
  id: 'claim-held',
  kinds: [PersistentVolumeClaim],
  entries: {
    'deletion.claim-held': {
      title: 'A pod holds a deleted volume claim',
      meaning:
        'The claim has been terminating for more than 10 seconds, and a pod that is not being deleted still refers to it. Any pod that was given a node holds its claims, even if it finished long ago.',
      causes: [
        'A finished Job was never removed.',
        'A workload still runs, for example in a lower Argo CD sync wave.',
        'The claim was deleted by accident.',
      ],
      fix: 'Removing the last holder completes the deletion, and destroys the disk under the reclaim policy Delete. Retain the volume first, then remove the holders and stop any CronJob that mounts the claim. Leave the finalizer alone.',
    },
  },
  check(claim, context) {
    const { graph, now } = context;
    if (
      !claim.deletionTimestamp ||
      !claim.finalizers.includes(CLAIM_PROTECTION)
    )
      return undefined;
    const base = {
      code: 'deletion.claim-held',
      severity: 'warning',
      stops: 'deleting',
      subject: claim,
      since: claim.deletionTimestamp,
    } as const;
    const holders = claimHolders(graph, claim);
    if (holders.length === 0) {
      if (
        graph.wasRead(Pod, claim.namespace) ||
        !isOverdue(claim, FINALIZER_GRACE, now)
      )
        return undefined;
      return {
        ...base,
        summary: sentences(
          `${titled(
            claim,
          )} cannot finish deleting. A pod holds it, but no pod of its namespace was read.`,
          describeFate(graph, claim),
        ),
        advice:
          'Find the pods that name the claim, finished ones too. Retain the volume before you remove them.',
      };
    }

    const staying = holders.filter(pod => !isLeaving(graph, pod));
    if (staying.length === 0) {
      return {
        ...base,
        role: 'echo',
        waitsOn: holders,
        summary: `${titled(
          claim,
        )} cannot finish deleting until its pods have gone.`,
        advice: '',
      };
    }
    if (!isOverdue(claim, DEADLOCK_GRACE, now)) return undefined;

    const running = staying.filter(pod => !isFinishedPod(pod));
    const holder = running[0] ?? staying[0];
    const cronJobs = graph.sourcesOf(claim, 'mounts').filter(CronJob.is);
    const cronJobNames = listed(
      cronJobs.map(
        cronJob =>
          `${named(cronJob)}${cronJob.spec.suspend ? ' (suspended)' : ''}`,
      ),
    );
    // Nobody has asked for the workload to go, and the next restart of its pod destroys the disk.
    const isAtRisk =
      running.length > 0 &&
      !isOnItsWayOut(holder, context) &&
      graph
        .targetsOf(claim, 'binds')
        .filter(PersistentVolume.is)
        .some(({ spec }) => spec.persistentVolumeReclaimPolicy === 'Delete');
    return {
      ...base,
      ...(isAtRisk && { severity: 'critical' }),
      chain: holderChain(graph, holder),
      summary: sentences(
        `${titled(claim)} cannot finish deleting.`,
        `${describeHolder(graph, holder)} still holds it${
          staying.length > 1
            ? `, along with ${counted(staying.length - 1, 'other pod')}`
            : ''
        }.`,
        describeFate(graph, claim),
        cronJobNames && `${cronJobNames} would mount it again.`,
      ),
      evidence: [
        ...fact('Finalizer', CLAIM_PROTECTION),
        ...fact(
          'Held by',
          listed(
            staying.map(
              pod => `${pod.name} (${pod.status.phase ?? 'Unknown'})`,
            ),
          ),
        ),
        ...fact(
          'Mounted on a schedule by',
          cronJobs.map(({ name }) => name).join(', '),
        ),
      ],
      advice: sentences(
        'The deletion cannot be undone, and completes as soon as the last holder goes. To keep the data, first set the reclaim policy of the volume to Retain.',
        running.length > 0
          ? 'Then stop the workload that still uses the claim; do not restart its pod before that.'
          : 'Then remove the finished pods.',
        cronJobs.some(({ spec }) => !spec.suspend) &&
          'Suspend or remove the CronJob too, or its next run will wait for a claim that is gone.',
        'Leave the finalizer alone.',
      ),
      actions:
        running.length === 0
          ? [{ action: 'release-claim', target: claim }]
          : [],
    };
  },
});
