import { revisionsOf } from '../../cluster/changes/revisionsOf';
import { templateDifferences } from '../../cluster/changes/templateDifferences';
import type { RuleContext } from '../../cluster/graph/RuleContext';
import { podsOf } from '../../cluster/graph/workloadLinks';
import { pauseFieldOf } from '../../cluster/health/gitops/Reconciled';
import { named, titled } from '../../cluster/kinds/named';
import { containersOf } from '../../cluster/kinds/workloads/containersOf';
import { outlastsCrashAt } from '../../cluster/kinds/workloads/outlastsCrashAt';
import { isLivePod, isReadyPod, Pod } from '../../cluster/kinds/workloads/Pod';
import { ReplicaSet } from '../../cluster/kinds/workloads/ReplicaSet';
import {
  type Rolling,
  strategyOf,
  wantedPodsOf,
} from '../../cluster/kinds/workloads/workloadKinds';
import { describeExit, failedExitOf } from '../../diagnose/pods/containerExit';
import { RESTARTS_OF_A_LOOP } from '../../diagnose/pods/keepsDying';
import type { ClusterObject } from '../../model/ClusterObject';
import { falseCondition, isOutdated } from '../../model/util/conditions';
import { byNewest, isOlder, MINUTE, timeOf } from '../../model/util/time';
import { counted, excerpt } from '../../model/util/wording';
import type { WaitCondition, WaitOutcome } from '../draft/Plan';
import { isBelowPartition } from '../rollout/rolloutSteps';
import { done, failed, waiting } from './outcomes';

/** A registry, or whatever writes a Secret, may answer the next time. */
const START_GRACE = MINUTE;

const CANNOT_START =
  /^(?:ErrImage|ImagePullBackOff|InvalidImageName|CreateContainer)/;

/** Why a pod is not ready, and whether waiting is no use any more. */
function troubleOf(pod: Pod, now: number): WaitOutcome {
  const containers = containersOf(pod);
  const exit = failedExitOf(pod);
  const restarts = exit?.container.status.restartCount ?? 0;
  if (exit && !exit.container.status.ready)
    return (restarts >= RESTARTS_OF_A_LOOP ? failed : waiting)(
      `${titled(pod)} keeps crashing: its ${describeExit(exit)}.`,
    );
  const held = containers.find(({ status }) =>
    CANNOT_START.test(status.state?.waiting?.reason ?? ''),
  )?.status.state?.waiting;
  if (held)
    return (isOlder(pod.status.startTime, START_GRACE, now) ? failed : waiting)(
      `${titled(pod)} cannot start: ${excerpt(
        held.message ?? held.reason ?? '',
      )}.`,
    );
  const unplaced = falseCondition(pod, 'PodScheduled')?.message;
  return waiting(
    unplaced
      ? `${titled(pod)} has no node: ${excerpt(unplaced)}.`
      : `${titled(pod)} is not ready yet.`,
  );
}

/** Nothing where all are up. One that is ready between two crashes is not. */
export function worstAmong(
  pods: readonly Pod[],
  now: number,
): WaitOutcome | undefined {
  const troubles = pods
    .filter(pod => outlastsCrashAt(pod) > now)
    .map(pod => troubleOf(pod, now));
  return troubles.find(({ state }) => state === 'failed') ?? troubles.at(0);
}

export function rolloutOutcome(
  workload: Rolling,
  { from, to }: Extract<WaitCondition, { type: 'rolled-out' }>,
  context: RuleContext,
): WaitOutcome {
  if (isOutdated(workload))
    return waiting('Its controller has not seen the change yet.');
  if (pauseFieldOf(workload))
    return failed(`Something has paused ${named(workload)}.`);
  const [current, ...earlier] = revisionsOf(context.graph, workload);
  if (!current) return waiting(`${titled(workload)} has no revision yet.`);
  const wanted = wantedPodsOf(workload);
  // With Recreate, the next revision is made only when the pods of the last have stopped.
  if (
    strategyOf(workload).type === 'Recreate' &&
    wanted > 0 &&
    ReplicaSet.is(current.holder) &&
    wantedPodsOf(current.holder) === 0
  )
    return waiting('Its old pods are stopping.');
  if (from && current.holder.uid === from.uid)
    return failed(
      `Something has put the earlier template of ${named(workload)} back.`,
    );

  // A newer Kubernetes can keep the same template under a new revision.
  const goal = [current, ...earlier].find(
    ({ holder }) => holder.uid === to?.uid,
  );
  if (
    to &&
    (!goal || templateDifferences(goal.template, current.template).length > 0)
  )
    return failed(
      `Something has given ${named(
        workload,
      )} another template since the rollback.`,
    );

  const old = earlier.flatMap(({ pods }) => pods);
  const staying = old.filter(pod => isBelowPartition(workload, pod));
  const ready = current.pods.filter(isReadyPod).length;
  const progress = `${ready} of ${counted(
    wanted - staying.length,
    'new pod',
  )} ready.`;
  const trouble = worstAmong(current.pods, context.now);
  if (trouble) return { ...trouble, detail: `${progress} ${trouble.detail}` };
  return ready + staying.length >= wanted && old.length === staying.length
    ? done(
        `${titled(workload)} runs revision ${
          current.number
        }, with ${ready} of ${counted(wanted, 'pod')} new and ready.`,
      )
    : waiting(progress);
}

export function replacementOutcome(
  workload: ClusterObject,
  { since, newest }: Extract<WaitCondition, { type: 'pod-replaced' }>,
  { graph, now }: RuleContext,
): WaitOutcome {
  const fresh = podsOf(graph, workload)
    .filter(isLivePod)
    .filter(
      ({ creationTimestamp, uid = '' }) =>
        timeOf(creationTimestamp) >= timeOf(since) && !newest.includes(uid),
    )
    .sort(byNewest);
  const up = fresh.find(pod => !worstAmong([pod], now));
  if (up) return done(`The new ${named(up)} is ready.`);
  return (
    worstAmong(fresh, now) ?? waiting(`${titled(workload)} has no new pod yet.`)
  );
}
