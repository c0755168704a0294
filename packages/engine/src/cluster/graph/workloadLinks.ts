import type { ClusterObject } from '../../model/ClusterObject';
import { unique } from '../../model/util/collections';
import { conditionOf } from '../../model/util/conditions';
import { oncePerPair } from '../../model/util/oncePer';
import { Node } from '../kinds/core/Node';
import { CronJob } from '../kinds/workloads/CronJob';
import { isLivePod, Pod, runsToCompletion } from '../kinds/workloads/Pod';
import { isWorkload } from '../kinds/workloads/workloadKinds';
import type { ClusterGraph } from './ClusterGraph';

/** The pods that a workload runs, through its ReplicaSets or Jobs too. */
export function podsOf(graph: ClusterGraph, workload: ClusterObject): Pod[] {
  return Pod.is(workload)
    ? [workload]
    : graph.descendantsOf(workload).filter(Pod.is);
}

/**
 * From the workload that people wrote down to this object, such as Deployment, ReplicaSet, pod.
 * Its first entry outlives restarts and rollouts, so findings take their identity from it.
 */
export function workloadPathTo(
  graph: ClusterGraph,
  object: ClusterObject,
): ClusterObject[] {
  const path = [object];
  for (;;) {
    const owner = graph.sourcesOf(path[0], 'owns').find(isWorkload);
    if (!owner || path.includes(owner)) return path;
    path.unshift(owner);
  }
}

/** The workloads at the top of these pods. */
export const workloadsOfPods = oncePerPair(
  (graph: ClusterGraph, pods: readonly Pod[]) =>
    unique(pods.map(pod => workloadPathTo(graph, pod)[0])),
);

/** Those of its pods that are meant to stay up. */
export function servingPodsOf(
  graph: ClusterGraph,
  workload: ClusterObject,
): Pod[] {
  return podsOf(graph, workload).filter(
    pod => isLivePod(pod) && !runsToCompletion(pod),
  );
}

export function cronJobOf(
  graph: ClusterGraph,
  job: ClusterObject,
): CronJob | undefined {
  return graph.sourcesOf(job, 'owns').find(CronJob.is);
}

/** Its own status is then only the last that the node sent. */
export function isOnLostNode(graph: ClusterGraph, pod: Pod): boolean {
  const node = graph.of(pod).get(Node, undefined, pod.spec.nodeName);
  const status = node && conditionOf(node, 'Ready')?.status;
  return status !== undefined && status !== 'True';
}
