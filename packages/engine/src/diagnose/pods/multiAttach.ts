import type { ClusterGraph } from '../../cluster/graph/ClusterGraph';
import { workloadPathTo } from '../../cluster/graph/workloadLinks';
import { named } from '../../cluster/kinds/named';
import { PersistentVolumeClaim } from '../../cluster/kinds/storage/PersistentVolumeClaim';
import { Deployment } from '../../cluster/kinds/workloads/Deployment';
import { Pod } from '../../cluster/kinds/workloads/Pod';
import { isDefined } from '../../model/util/collections';
import { isYounger, MINUTE } from '../../model/util/time';
import { code } from '../../model/util/wording';
import { fact } from '../rule/evidence';
import type { Entries } from '../rule/FindingEntry';
import type { PodCheck } from './PodTrouble';
import { eventsWith, isBeingSetUp, scheduledAt } from './startup';

export const multiAttachEntries = {
  'pod.multi-attach': {
    title: 'A volume is attached to another node',
    meaning:
      'The pod has waited 2 minutes for a ReadWriteOnce volume that a pod on another node uses. If that other pod is terminating or gone, this is reported after 7 minutes.',
    causes: [
      'A rolling update starts the new pod before it stops the old.',
      'Two workloads share a claim.',
    ],
    fix: 'Use the strategy `Recreate` or `maxSurge: 0`. Leave the claim and its attachment alone.',
  },
} satisfies Entries;
type Code = keyof typeof multiAttachEntries;

const HELD_GRACE = 2 * MINUTE;
/** Kubernetes detaches a volume by force six minutes after its last pod has gone. */
const DETACH_GRACE = 7 * MINUTE;

function isSingleNode({
  spec: { accessModes = [] },
}: PersistentVolumeClaim): boolean {
  return (
    accessModes.length > 0 &&
    accessModes.every(mode => mode.startsWith('ReadWriteOnce'))
  );
}

function holderOf(
  graph: ClusterGraph,
  claim: PersistentVolumeClaim,
  pod: Pod,
): Pod | undefined {
  return graph
    .sourcesOf(claim, 'mounts')
    .filter(Pod.is)
    .find(
      ({ spec, status }) =>
        status.phase === 'Running' &&
        spec.nodeName &&
        spec.nodeName !== pod.spec.nodeName,
    );
}

export const multiAttach: PodCheck<Code> = (pod, { graph, now }) => {
  if (!isBeingSetUp(pod)) return undefined;
  const message = eventsWith(graph, pod, 'FailedAttachVolume').find(event =>
    event.message?.includes('Multi-Attach'),
  )?.message;
  const claims = graph
    .targetsOf(pod, 'mounts')
    .filter(PersistentVolumeClaim.is);
  const claim =
    claims.find(one => isSingleNode(one) && holderOf(graph, one, pod)) ??
    claims.find(({ spec }) => message?.includes(`"${spec.volumeName}"`));
  if (!claim && !message) return undefined;
  const holder = claim && holderOf(graph, claim, pod);
  const isLeaving = Boolean(holder?.deletionTimestamp);
  const since = scheduledAt(pod);
  if (isYounger(since, holder && !isLeaving ? HELD_GRACE : DETACH_GRACE, now))
    return undefined;

  const [workload] = workloadPathTo(graph, pod);
  const isOwnRollout =
    Deployment.is(workload) &&
    !isLeaving &&
    (holder
      ? workloadPathTo(graph, holder)[0] === workload
      : message?.includes(`pod(s) ${workload.name}-`));
  return {
    code: 'pod.multi-attach',
    predicate: `cannot start a pod: its ReadWriteOnce ${
      claim ? named(claim) : 'volume'
    } is still attached to ${
      holder
        ? `node ${code(holder.spec.nodeName ?? '')} for ${named(holder)}`
        : 'another node'
    } (Multi-Attach).`,
    chain: [claim, holder].filter(isDefined),
    ...(holder && isLeaving ? { waitsOn: [holder], stops: 'both' } : {}),
    evidence: [
      ...fact('FailedAttachVolume', message),
      ...fact('Node of the waiting pod', pod.spec.nodeName),
    ],
    advice: isOwnRollout
      ? 'The old pod and the new one wait for each other. Run one replica with the strategy `Recreate`, or `maxSurge: 0`, and accept a short downtime. Leave the claim and its attachment alone.'
      : 'Stop the pod that holds the volume, run both on one node, or give each a claim of its own. Leave the claim and its attachment alone.',
    since,
  };
};
