import type { ClusterGraph } from '../../cluster/graph/ClusterGraph';
import { defineIndex } from '../../cluster/graph/defineIndex';
import { podsOf, workloadPathTo } from '../../cluster/graph/workloadLinks';
import { containersOf } from '../../cluster/kinds/workloads/containersOf';
import { CronJob } from '../../cluster/kinds/workloads/CronJob';
import { Pod } from '../../cluster/kinds/workloads/Pod';
import { templatedKinds } from '../../cluster/kinds/workloads/workloadKinds';
import type { ClusterObject } from '../../model/ClusterObject';
import { type Ref, toRef } from '../../model/Ref';
import { byNewest } from '../../model/util/time';

export const LOG_ALERT = 'reconciliation-health/log-alert';

const MAX_WORKLOADS = 100;
const MAX_PODS = 3;
const MAX_CONTAINERS = 4;
const MAX_TEXT_LENGTH = 200;

export const logAlertKinds = [CronJob, ...templatedKinds, Pod];

/**
 * A workload that asked for its log tails to be searched.
 * @public
 */
export interface LogAlertTarget {
  workload: Ref;
  /** Literal text, never a pattern. */
  text: string;
  pods: { pod: Ref; containers: string[] }[];
}

/** A Deployment copies its annotations to its ReplicaSets, so only the topmost workload that has one counts. */
export function logAlertTextOf(
  graph: ClusterGraph,
  workload: ClusterObject,
): string | undefined {
  const text = workload.annotations[LOG_ALERT]?.trim();
  if (!text || workload.deletionTimestamp) return undefined;
  const topmost = workloadPathTo(graph, workload).find(({ annotations }) =>
    annotations[LOG_ALERT]?.trim(),
  );
  return topmost === workload ? text.slice(0, MAX_TEXT_LENGTH) : undefined;
}

const optedIn = defineIndex(
  ({ kind, annotations }) => annotations[LOG_ALERT] && kind,
  logAlertKinds,
);

function containersWithLogs(pod: Pod): string[] {
  return containersOf(pod)
    .filter(
      ({ role, status: { state, lastState } }) =>
        role !== 'init' &&
        (state?.running ?? state?.terminated ?? lastState?.terminated),
    )
    .sort((a, b) => Number(b.role === 'main') - Number(a.role === 'main'))
    .slice(0, MAX_CONTAINERS)
    .map(({ name }) => name);
}

function newestPodsWithLogs(
  graph: ClusterGraph,
  workload: ClusterObject,
): LogAlertTarget['pods'] {
  return podsOf(graph, workload)
    .filter(pod => !pod.deletionTimestamp)
    .sort(byNewest)
    .map(pod => ({ pod: toRef(pod), containers: containersWithLogs(pod) }))
    .filter(({ containers }) => containers.length > 0)
    .slice(0, MAX_PODS);
}

/**
 * The logs to read: at most 100 workloads, 3 pods of each and 4 containers of each pod.
 * @public
 */
export function logAlertTargets(graph: ClusterGraph): LogAlertTarget[] {
  const targets: LogAlertTarget[] = [];
  for (const kind of logAlertKinds) {
    for (const workload of optedIn(graph, kind.kind)) {
      const text = logAlertTextOf(graph, workload);
      if (!text) continue;
      targets.push({
        workload: toRef(workload),
        text,
        pods: newestPodsWithLogs(graph, workload),
      });
      if (targets.length === MAX_WORKLOADS) return targets;
    }
  }
  return targets;
}
