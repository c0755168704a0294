import { evictsPods, replacesPods } from '../../access/ActionAccess';
import { mayNeed } from '../../access/needs';
import {
  isOnLostNode,
  podsOf,
  workloadPathTo,
} from '../../cluster/graph/workloadLinks';
import { isOnItsWayOut } from '../../cluster/health/gitops/isDecommissioning';
import { Node } from '../../cluster/kinds/core/Node';
import { named, titled } from '../../cluster/kinds/named';
import { DaemonSet } from '../../cluster/kinds/workloads/DaemonSet';
import { Job } from '../../cluster/kinds/workloads/Job';
import {
  isFinishedPod,
  isReadyPod,
  Pod,
} from '../../cluster/kinds/workloads/Pod';
import {
  ReplicaSet,
  ReplicationController,
} from '../../cluster/kinds/workloads/ReplicaSet';
import { StatefulSet } from '../../cluster/kinds/workloads/StatefulSet';
import {
  isRolling,
  isScaledToZero,
} from '../../cluster/kinds/workloads/workloadKinds';
import type { ClusterObject } from '../../model/ClusterObject';
import { toRef } from '../../model/Ref';
import { latest } from '../../model/util/time';
import { dataWhileWaking } from '../data/dataWhileWaking';
import { Draft } from '../draft/Draft';
import { forOneTarget } from '../draft/findTargets';
import { COME_BACK_SECONDS, waitUntilGone } from '../draft/waitSteps';
import { noteReplacement } from '../rollout/noteReplacement';
import { evictStep, patienceFor, selectorOf } from '../rollout/rolloutSteps';
import { whyBudgetRefuses } from '../rollout/whyBudgetRefuses';
import type { PlannableAction } from './ActionDefinition';

const replacers = [ReplicaSet, ReplicationController, StatefulSet, DaemonSet];

/** The controller that keeps the pod's place filled. A pod that has none blocks the plan. */
function requireReplacer(draft: Draft, pod: Pod): ClusterObject | undefined {
  const { graph, context } = draft;
  const owner = graph
    .sourcesOf(pod, 'owns')
    .find(one => isRolling(one) || replacers.some(kind => kind.is(one)));
  const block = (why: string) => draft.block('not-replaced', why, pod);
  if (!owner) {
    const [other] = pod.owners;
    block(
      other
        ? `${titled(pod)} belongs to ${named(
            other,
          )}, which is not known to replace it${
            other.kind === Job.kind ? ' without counting a failure' : ''
          }.`
        : `No controller would replace ${named(pod)}.`,
    );
  } else if (isOnItsWayOut(owner, context) || isScaledToZero(owner))
    block(
      `${titled(owner)} wants no more pods, so nothing would replace ${named(
        pod,
      )}.`,
    );
  return owner;
}

function requireEvictable(draft: Draft, pod: Pod): void {
  draft.wishRead(Node);
  if (pod.deletionTimestamp || isFinishedPod(pod))
    draft.block(
      'not-applicable',
      `${titled(pod)} ${
        pod.deletionTimestamp
          ? 'is being deleted already'
          : 'has finished, and holds no place'
      }.`,
      pod,
    );
  else if (isOnLostNode(draft.graph, pod))
    draft.block(
      'not-applicable',
      `${titled(
        pod,
      )} is on a node that does not answer, where it could not be stopped.`,
      pod,
    );
  const refusal = whyBudgetRefuses(draft, pod);
  if (refusal) draft.block('budget-refuses', refusal, pod);
}

function plan(draft: Draft, pod: Pod): void {
  const { graph } = draft;
  requireEvictable(draft, pod);
  const owner = requireReplacer(draft, pod);
  if (!owner) return;
  const [workload] = workloadPathTo(graph, pod);
  const pods = podsOf(graph, workload);
  if (isReadyPod(pod) && pods.filter(isReadyPod).length === 1)
    draft.warn(
      'downtime',
      `There will be downtime: ${named(pod)} is the only ready pod of ${named(
        workload,
      )}.`,
      pod,
    );
  noteReplacement(draft, workload, [pod], 'goes');

  const since = latest(pods.map(({ creationTimestamp }) => creationTimestamp));
  const newest = pods.flatMap(
    ({ creationTimestamp, uid }) => (creationTimestamp === since && uid) || [],
  );
  draft.steps.push(
    evictStep(pod, `Save the log tail of ${named(pod)}, then evict it.`),
    { ...waitUntilGone(pod, [pod]), reserves: true },
    {
      verb: 'wait',
      ref: toRef(workload),
      why: `Wait until ${named(workload)} has a new pod that is ready.`,
      until: {
        type: 'pod-replaced',
        selector: selectorOf(workload),
        since,
        newest,
      },
      settleSeconds: COME_BACK_SECONDS,
      timeoutSeconds: patienceFor(1),
      reserves: true,
    },
    ...dataWhileWaking(draft).afterwards,
  );
}

export const deletePod: PlannableAction = {
  effect: 'delete',
  scope: 'object',
  access: {
    sees: 'workloads',
    needs: [...evictsPods, ...replacesPods, ...mayNeed('list', [Node])],
  },
  wording: { label: 'Delete pod', title: 'Delete pod' },
  plan: forOneTarget(Pod, plan),
};
