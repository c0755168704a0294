import type { ClusterGraph } from '../../cluster/graph/ClusterGraph';
import { named } from '../../cluster/kinds/named';
import { PersistentVolume } from '../../cluster/kinds/storage/PersistentVolume';
import { PersistentVolumeClaim } from '../../cluster/kinds/storage/PersistentVolumeClaim';
import { StorageClass } from '../../cluster/kinds/storage/StorageClass';
import type { Pod } from '../../cluster/kinds/workloads/Pod';
import { isDefined } from '../../model/util/collections';
import { falseCondition } from '../../model/util/conditions';
import { oncePer } from '../../model/util/oncePer';
import { isYounger, MINUTE } from '../../model/util/time';
import {
  code,
  counted,
  excerpt,
  listed,
  sentences,
} from '../../model/util/wording';
import { conditionFacts, fact } from '../rule/evidence';
import type { Entries } from '../rule/FindingEntry';
import { type Fit, fitOf } from '../scheduling/fitOf';
import { volumeConstraints } from '../scheduling/labelConstraints';
import { formatAmount, requestsOf } from '../scheduling/requestsOf';
import type { PodCheck, PodTrouble } from './PodTrouble';
import { eventsWith, isUnscheduled } from './startup';

export const notScheduledEntries = {
  'pod.unschedulable': {
    title: 'No node takes a pod',
    meaning:
      'The scheduler has found no node for the pod. This is reported after a minute if it asks for a kind of node that does not exist, after 15 minutes while a scale-up or a preemption is under way, and after 5 minutes otherwise. Workloads in one namespace that ask for the same missing kind of node share one finding.',
    causes: [
      'No node has the labels that it selects.',
      'The nodes are tainted, cordoned or full.',
      'Its volume is tied to a zone without room.',
      'Pod affinity or anti-affinity rules out every node.',
    ],
    fix: 'Relax the constraint that the finding names, or add a node that meets them all. Do not delete a claim to move a pod.',
  },
  'pod.scheduling-gated': {
    title: 'A pod stays gated',
    meaning: 'A scheduling gate has held the pod for an hour.',
    causes: [
      'The controller that lifts the gate is down, or its queue is full.',
    ],
    fix: 'Check that controller.',
  },
} satisfies Entries;
type Code = keyof typeof notScheduledEntries;

/** Long enough for a node autoscaler to say that it is adding a node. */
const NO_SUCH_NODE_GRACE = MINUTE;
const CAPACITY_GRACE = 5 * MINUTE;
/** For new nodes to join, or preempted pods to leave. */
const ROOM_COMING_GRACE = 15 * MINUTE;
const GATE_GRACE = 60 * MINUTE;

function gated(pod: Pod, now: number): PodTrouble<Code> | undefined {
  const since = pod.creationTimestamp;
  if (isYounger(since, GATE_GRACE, now)) return undefined;
  const gates = (pod.spec.schedulingGates ?? []).map(({ name = '' }) =>
    code(name),
  );
  return {
    code: 'pod.scheduling-gated',
    predicate: sentences(
      'is not scheduled: its pod is still held by a scheduling gate.',
      gates.length > 0 && `It waits for ${listed(gates)}.`,
    ),
    advice:
      'Check the controller that should lift the gate, such as a queue. The scheduler does not look at the pod until then.',
    since,
  };
}

const describeNarrowing = oncePer(({ nodes, narrowedBy }: Fit) => {
  if (narrowedBy.length === 0) return undefined;
  return `${listed(narrowedBy)} ${
    narrowedBy.length > 1 ? 'leave' : 'narrows the choice to'
  } ${counted(nodes.length, 'node')} (${listed(
    nodes.map(({ name }) => code(name)),
  )})`;
});

/** For where the nodes were not read, or the cause is a constraint that is not tested here. */
function inSchedulersWords(
  graph: ClusterGraph,
  pod: Pod,
  fit: Fit,
  message: string | undefined,
) {
  const claim = graph
    .targetsOf(pod, 'mounts')
    .filter(PersistentVolumeClaim.is)
    .find(({ status }) => status.phase === 'Pending');
  const said =
    message &&
    `The scheduler says ${excerpt(
      message.split(/ preemption:| no new claims/)[0],
      400,
    )}.`;
  if (claim && (!message || /volume/i.test(message))) {
    const { storageClassName } = claim.spec;
    return {
      chain: [
        claim,
        graph.get(StorageClass, undefined, storageClassName),
      ].filter(isDefined),
      reason: sentences(`its ${named(claim)} is not bound.`, said),
      advice: `Check that the storage class${
        storageClassName ? ` ${code(storageClassName)}` : ''
      } exists, and that its provisioner can supply a volume where the pod may run.`,
    };
  }
  if (!said) {
    return {
      reason: `the scheduler ${code(
        pod.spec.schedulerName ?? 'default-scheduler',
      )} has not looked at its pod.`,
      advice: 'Check that a scheduler of that name is running.',
    };
  }
  const pinned = volumeConstraints(graph, pod);
  if (
    fit.nodes.length === 0 &&
    pinned.length > 0 &&
    /volume.* affinity/i.test(said)
  ) {
    return {
      chain: pinned.flatMap(({ chain = [] }) => chain),
      reason: sentences(
        `no node within ${listed(
          pinned.map(({ name }) => name),
        )} takes its pod.`,
        said,
      ),
      advice:
        'Add capacity where the volume is, or let the pod run there. The largest number in the message need not be the cause.',
    };
  }
  const narrowing = describeNarrowing(fit);
  return {
    reason: sentences(
      narrowing
        ? `${narrowing}, and the pod does not fit there.`
        : 'no node takes its pod.',
      said,
    ),
    advice:
      'Relax the constraint that the scheduler names, or add a node that meets them all. It counts each node under one objection only, so the largest number need not be the cause.',
  };
}

const demandFacts = oncePer(({ spec }: Fit) => {
  const requests = [...requestsOf(spec)].filter(
    ([resource]) => resource !== 'pods',
  );
  return [
    ...fact(
      'Node selector',
      Object.entries(spec.nodeSelector ?? {})
        .map(pair => pair.join('='))
        .join(', '),
    ),
    ...fact(
      'Requests',
      requests
        .map(
          ([resource, amount]) =>
            `${resource} ${formatAmount(resource, amount)}`,
        )
        .join(', '),
    ),
  ];
});

export const notScheduled: PodCheck<Code> = (pod, { graph, now }) => {
  if (!isUnscheduled(pod)) return undefined;
  const condition = falseCondition(pod, 'PodScheduled');
  if (
    pod.spec.schedulingGates?.length ||
    condition?.reason === 'SchedulingGated'
  )
    return gated(pod, now);

  const since = condition?.lastTransitionTime ?? pod.creationTimestamp;

  if (isYounger(since, NO_SUCH_NODE_GRACE, now)) return undefined;
  const scaling = eventsWith(
    graph,
    pod,
    'TriggeredScaleUp',
    'Nominated',
    'NotTriggerScaleUp',
    'FailedScaleUp',
  ).at(0);
  const isRoomComing =
    pod.status.nominatedNodeName ||
    ['TriggeredScaleUp', 'Nominated'].includes(scaling?.reason ?? '');
  if (isRoomComing && isYounger(since, ROOM_COMING_GRACE, now))
    return undefined;
  const fit = fitOf(graph, pod);
  const { refusal } = fit;
  if (!refusal?.isFixed && isYounger(since, CAPACITY_GRACE, now))
    return undefined;

  const message =
    condition?.message ??
    eventsWith(graph, pod, 'FailedScheduling').at(0)?.message;
  const narrowing = describeNarrowing(fit);
  const {
    reason,
    advice,
    chain = fit.chain,
  } = refusal
    ? {
        reason: `${narrowing ? `${narrowing}, and no such node` : 'no node'} ${
          refusal.clause
        }.`,
        advice: refusal.advice,
        chain: fit.chain,
      }
    : inSchedulersWords(graph, pod, fit, message);
  return {
    code: 'pod.unschedulable',
    // A workflow engine gives the same impossible demand to every Job that it starts.
    sharedCause: refusal?.isFixed
      ? `${pod.namespace}/${refusal.clause}`
      : undefined,
    title: refusal?.isFixed
      ? `Pods are not scheduled: no node ${refusal.clause}.`
      : undefined,
    predicate: `is not scheduled: ${reason}`,
    chain,
    evidence: [
      ...(refusal?.evidence ?? []),
      ...demandFacts(fit),
      ...(condition?.message
        ? conditionFacts(condition)
        : fact('FailedScheduling', message)),
      ...fact(scaling?.reason ?? '', scaling?.message),
    ],
    advice: sentences(
      advice,
      chain.some(PersistentVolume.is) &&
        'The volume cannot move, so capacity elsewhere does not help. Keep the claim: its data would go with it.',
    ),
    since,
  };
};
