import { NO_NODE_LABEL } from '../../cluster/fields/trialMark';
import { podsOf } from '../../cluster/graph/workloadLinks';
import { named } from '../../cluster/kinds/named';
import { CronJob } from '../../cluster/kinds/workloads/CronJob';
import { DaemonSet } from '../../cluster/kinds/workloads/DaemonSet';
import { Job } from '../../cluster/kinds/workloads/Job';
import { StatefulSet } from '../../cluster/kinds/workloads/StatefulSet';
import {
  isScaledToZero,
  isTemplated,
  podSpecOf,
} from '../../cluster/kinds/workloads/workloadKinds';
import { ClusterObject } from '../../model/ClusterObject';
import { PatchOperation } from '../../model/PatchOperation';
import { toRef } from '../../model/Ref';
import { pause } from '../component/pauseSteps';
import { Draft, DraftPatch } from '../draft/Draft';
import { WaitStep } from '../draft/Plan';
import { setAnnotations } from '../draft/jsonPatch';
import { waitUntilGone } from '../draft/waitSteps';
import { patienceFor, selectorOf } from '../rollout/rolloutSteps';

const SETTLE_SECONDS = 3;
const STOP_SECONDS = 15 * 60;

function isRollout({ group, kind }: ClusterObject): boolean {
  return group === 'argoproj.io' && kind === 'Rollout';
}

function isKedaScaler({ group, kind }: ClusterObject): boolean {
  return group === 'keda.sh' && kind.startsWith('Scaled');
}

/** What keeps pods running by a count or on every node. One that has an owner would be put back by it. */
export function hasSwitch(object: ClusterObject): boolean {
  return (
    !object.deletionTimestamp &&
    object.owners.length === 0 &&
    ((isTemplated(object) && !Job.is(object)) || isRollout(object))
  );
}

/** Whether a workload asks for no pod. Nothing for what is no workload. */
export function isSwitchedOff(workload: ClusterObject): boolean | undefined {
  if (DaemonSet.is(workload))
    return NO_NODE_LABEL in (podSpecOf(workload)?.nodeSelector ?? {});
  if (CronJob.is(workload)) return Boolean(workload.spec.suspend);
  return isTemplated(workload) || isRollout(workload)
    ? isScaledToZero(workload)
    : undefined;
}

/** KEDA would wake a workload from zero. */
export function pauseScalerSteps(
  members: readonly ClusterObject[],
): DraftPatch[] {
  return members
    .filter(isKedaScaler)
    .map(scaler =>
      pause(
        scaler,
        `Pause ${named(scaler)}.`,
        setAnnotations({ 'autoscaling.keda.sh/paused': 'true' }),
      ),
    );
}

export function switchOffStep(
  workload: ClusterObject,
  mark: PatchOperation[],
): DraftPatch {
  if (DaemonSet.is(workload))
    return pause(workload, `Take ${named(workload)} off every node.`, [
      {
        op: 'add',
        path: `/spec/template/spec/nodeSelector/${NO_NODE_LABEL.replace(
          '/',
          '~1',
        )}`,
        value: 'true',
      },
      ...mark,
    ]);
  const dropsClaims =
    StatefulSet.is(workload) &&
    workload.spec.persistentVolumeClaimRetentionPolicy?.whenScaled === 'Delete';
  // In one write, so that its controller never sees the count without the policy.
  return pause(
    workload,
    `Scale ${named(workload)} to zero${
      dropsClaims ? ', and have it keep its claims meanwhile' : ''
    }.`,
    [
      ...(StatefulSet.is(workload) &&
      workload.spec.persistentVolumeClaimRetentionPolicy
        ? [
            {
              op: 'add' as const,
              path: '/spec/persistentVolumeClaimRetentionPolicy/whenScaled',
              value: 'Retain',
            },
          ]
        : []),
      { op: 'add', path: '/spec/replicas', value: 0 },
      ...mark,
    ],
  );
}

export function waitUntilOff(
  { graph }: Draft,
  workload: ClusterObject,
): WaitStep {
  const why = `Wait until the pods of ${named(workload)} have gone.`;
  if (isRollout(workload))
    return waitUntilGone(workload, podsOf(graph, workload), why);
  return {
    verb: 'wait',
    ref: toRef(workload),
    why,
    until: { type: 'switched-off', selector: selectorOf(workload) },
    timeoutSeconds: STOP_SECONDS,
  };
}

export function waitUntilOn(
  { graph }: Draft,
  workload: ClusterObject,
): WaitStep {
  return {
    verb: 'wait',
    ref: toRef(workload),
    why: `Verify that ${named(workload)} is healthy again.`,
    until: { type: 'switched-on', selector: selectorOf(workload) },
    settleSeconds: SETTLE_SECONDS,
    timeoutSeconds: patienceFor(podsOf(graph, workload).length),
  };
}
