import type { ClusterGraph } from '../../cluster/graph/ClusterGraph';
import type { ClusterEvent } from '../../cluster/kinds/core/Event';
import { containersOf } from '../../cluster/kinds/workloads/containersOf';
import type { Pod } from '../../cluster/kinds/workloads/Pod';
import { trueCondition } from '../../model/util/conditions';

export function isUnscheduled(pod: Pod): boolean {
  return (
    pod.status.phase === 'Pending' &&
    !pod.spec.nodeName &&
    !trueCondition(pod, 'PodScheduled') &&
    containersOf(pod).length === 0
  );
}

/** Time spent waiting for a node does not count against a pod's start. */
export function scheduledAt(pod: Pod): string | undefined {
  return (
    pod.status.startTime ??
    trueCondition(pod, 'PodScheduled')?.lastTransitionTime ??
    pod.creationTimestamp
  );
}

/** On a node, but no container has been attempted: volumes and network come first. */
export function isBeingSetUp(pod: Pod): boolean {
  return (
    pod.status.phase === 'Pending' &&
    !isUnscheduled(pod) &&
    !trueCondition(pod, 'PodReadyToStartContainers') &&
    containersOf(pod).every(
      ({ status: { state, restartCount } }) =>
        !restartCount &&
        !state?.running &&
        !state?.terminated &&
        ['ContainerCreating', 'PodInitializing'].includes(
          state?.waiting?.reason ?? 'ContainerCreating',
        ),
    )
  );
}

/** Newest first. */
export function eventsWith(
  graph: ClusterGraph,
  pod: Pod,
  ...reasons: string[]
): ClusterEvent['spec'][] {
  return graph
    .eventsOf(pod)
    .map(({ spec }) => spec)
    .filter(({ reason }) => reasons.includes(reason ?? ''));
}
