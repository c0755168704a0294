import { type Revision, revisionsOf } from '../../cluster/changes/revisionsOf';
import { runsWell } from '../../cluster/changes/standings';
import type { RuleContext } from '../../cluster/graph/RuleContext';
import { isOnLostNode } from '../../cluster/graph/workloadLinks';
import { Pod } from '../../cluster/kinds/workloads/Pod';
import { StatefulSet } from '../../cluster/kinds/workloads/StatefulSet';
import {
  isRolling,
  type Rolling,
  strategyOf,
} from '../../cluster/kinds/workloads/workloadKinds';
import type { ClusterObject } from '../../model/ClusterObject';
import type { Finding } from '../../model/Finding';
import { oncePerPair } from '../../model/util/oncePer';

/** A pod that has hung is the one failure that the kubelet does not retry. */
const HANGS = 'pod.not-ready';

/** These can lie with one pod, or with the node that it is on. */
const MAY_BE_LOCAL = [
  HANGS,
  'pod.crash-loop',
  'pod.init-failing',
  'pod.not-starting',
];

/** Its controller has a newer template, and will not replace it by itself. */
function isLeftBehind(
  workload: Rolling,
  pod: Pod,
  { graph }: RuleContext,
): boolean {
  const revision = pod.labels['controller-revision-hash'];
  const wanted = StatefulSet.is(workload)
    ? workload.status.updateRevision
    : strategyOf(workload).type === 'OnDelete' &&
      revisionsOf(graph, workload).at(0)?.holder.name;
  return Boolean(revision && wanted && !wanted.endsWith(revision));
}

const runsWellAtAll = oncePerPair((context: RuleContext, { pods }: Revision) =>
  pods.some(pod => runsWell(pod, context)),
);

/** What replacing pods can do about one pod's trouble, best first. `rollback` is what undoes the change behind it, if anything does. */
export function curesFor(
  { code, pod, workload }: { code: string; pod: Pod; workload: ClusterObject },
  rollback: Finding['actions'],
  context: RuleContext,
): Finding['actions'] {
  if (!isRolling(workload) || isOnLostNode(context.graph, pod)) return [];
  const replace = { action: 'delete-pod', target: pod } as const;
  if (isLeftBehind(workload, pod, context)) return [replace];
  const revision = revisionsOf(context.graph, workload).find(({ pods }) =>
    pods.includes(pod),
  );
  const hasWellTwin =
    MAY_BE_LOCAL.includes(code) &&
    revision !== undefined &&
    runsWellAtAll(context, revision);
  if (hasWellTwin) return [replace, ...rollback];
  const canRestart =
    code === HANGS &&
    rollback.length === 0 &&
    strategyOf(workload).type !== 'OnDelete';
  return canRestart ? [{ action: 'restart', target: workload }] : rollback;
}
