import { revisionsOf } from '../../cluster/changes/revisionsOf';
import { named, titled } from '../../cluster/kinds/named';
import { DaemonSet } from '../../cluster/kinds/workloads/DaemonSet';
import { Deployment } from '../../cluster/kinds/workloads/Deployment';
import { isFinishedPod, Pod } from '../../cluster/kinds/workloads/Pod';
import {
  ReplicaSet,
  ReplicationController,
} from '../../cluster/kinds/workloads/ReplicaSet';
import { StatefulSet } from '../../cluster/kinds/workloads/StatefulSet';
import {
  conditionOf,
  falseCondition,
  isOutdated,
  trueCondition,
} from '../../model/util/conditions';
import { isYounger, MINUTE, SECOND } from '../../model/util/time';
import { sentences } from '../../model/util/wording';
import { changeBehind } from '../impact/changeBehind';
import { impactOn } from '../impact/impactOn';
import { conditionFacts } from '../rule/evidence';
import { defineRule } from '../rule/Rule';

/** With nothing happening for this long, missing pods are not on their way. */
const QUIET_GRACE = 15 * MINUTE;

type Replicated =
  | DaemonSet
  | Deployment
  | ReplicaSet
  | ReplicationController
  | StatefulSet;

function readinessOf(workload: Replicated): {
  ready: number;
  wanted: number;
  minReadySeconds?: number;
} {
  if (DaemonSet.is(workload))
    return {
      ready: workload.status.numberReady ?? 0,
      wanted: workload.status.desiredNumberScheduled ?? 0,
    };
  const { readyReplicas, availableReplicas = 0 } = workload.status;
  return {
    ready: readyReplicas ?? availableReplicas,
    wanted: workload.spec.replicas ?? 1,
    minReadySeconds: workload.spec.minReadySeconds,
  };
}

export const workloadStalled = defineRule({
  id: 'workload-stalled',
  kinds: [
    Deployment,
    StatefulSet,
    DaemonSet,
    ReplicaSet,
    ReplicationController,
  ],
  entries: {
    'workload.rollout-stalled': {
      title: 'A rollout has stalled',
      meaning:
        'The Deployment is past its progress deadline, and no finding on its pods explains that.',
      causes: ['Its new pods do not become ready in time.'],
      fix: 'Look at the newest pods, then fix the template or roll back in Git.',
    },
    'workload.unavailable': {
      title: 'A workload stays short of pods',
      meaning:
        'Fewer pods are ready than the workload wants, nothing has changed for 15 minutes, and none of its pods shows why.',
      causes: ['Its pods could not be read.', 'Its controller creates none.'],
      fix: 'Look at its pods and events, then at admission and the controller manager.',
    },
  },
  check(workload, context) {
    const { graph, now } = context;
    const isPaused = Deployment.is(workload) && workload.spec.paused;
    if (
      workload.deletionTimestamp ||
      isPaused ||
      isOutdated(workload) ||
      workload.owners.some(({ kind }) => kind === Deployment.kind)
    )
      return undefined;
    const { ready, wanted, minReadySeconds = 0 } = readinessOf(workload);
    const stalled = falseCondition(workload, 'Progressing');
    if (wanted === 0 || (!stalled && ready >= wanted)) return undefined;

    const below = graph.descendantsOf(workload);
    const pods = below.filter(Pod.is).filter(pod => !isFinishedPod(pod));
    const unavailable = falseCondition(workload, 'Available');
    if (!stalled) {
      // A pod that is not ready has graces and a finding of its own.
      const staying = pods.filter(pod => !pod.deletionTimestamp);
      if (
        staying.length >= wanted ||
        staying.some(pod => !trueCondition(pod, 'Ready'))
      )
        return undefined;
      if (!graph.wasRead(Pod, workload.namespace) && ready > 0 && !unavailable)
        return undefined;
      const activity = [
        ...[workload, ...below].flatMap(object => [
          object.creationTimestamp,
          object.deletionTimestamp,
          conditionOf(object, 'Ready')?.lastTransitionTime,
        ]),
        ...(workload.status.conditions ?? []).map(
          ({ lastTransitionTime }) => lastTransitionTime,
        ),
        graph.eventsOf(workload).find(({ spec }) => spec.type === 'Normal')
          ?.spec.lastSeen,
      ].filter(Boolean);
      if (
        activity.length === 0 ||
        activity.some(time =>
          isYounger(time, QUIET_GRACE + minReadySeconds * SECOND, now),
        )
      )
        return undefined;
    }
    const readiness = `${ready} of ${wanted} pods are ready`;
    const change = changeBehind(
      stalled && revisionsOf(graph, workload).at(0)?.holder,
      context,
    );
    return {
      code: stalled ? 'workload.rollout-stalled' : 'workload.unavailable',
      ...impactOn(workload, context),
      subject: workload,
      // A refusal to create pods is a problem of the workload itself.
      waitsOn: [workload, ...below],
      stops: pods.some(pod => pod.deletionTimestamp) ? 'both' : 'running',
      summary: stalled
        ? sentences(
            `The rollout of ${named(workload)} has stalled; ${readiness}.`,
            change.sentence,
          )
        : `${titled(workload)} stays short of pods: ${readiness}.`,
      evidence: [
        ...conditionFacts(
          stalled,
          unavailable,
          trueCondition(workload, 'ReplicaFailure'),
        ),
        ...(change.evidence ?? []),
      ],
      advice: stalled
        ? 'Look at why its newest pods do not become ready, then fix the template or roll back in Git. Kubernetes does not roll back by itself.'
        : 'Look at its pods and events. If no pod is being created, check admission and the controller manager.',
      actions: change.actions,
      since: (stalled ?? unavailable)?.lastTransitionTime,
    };
  },
});
