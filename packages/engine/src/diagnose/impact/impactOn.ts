import type { ClusterGraph } from '../../cluster/graph/ClusterGraph';
import { contextOf } from '../../cluster/graph/contextOf';
import type { RuleContext } from '../../cluster/graph/RuleContext';
import { isOnLostNode, servingPodsOf } from '../../cluster/graph/workloadLinks';
import { isCustomKind } from '../../cluster/kinds/knownKinds';
import { named } from '../../cluster/kinds/named';
import type { Service } from '../../cluster/kinds/serving/Service';
import {
  containersOf,
  lengthOfRun,
  STABLE_RUN,
} from '../../cluster/kinds/workloads/containersOf';
import { CronJob } from '../../cluster/kinds/workloads/CronJob';
import { DaemonSet } from '../../cluster/kinds/workloads/DaemonSet';
import { Job } from '../../cluster/kinds/workloads/Job';
import {
  isLivePod,
  isReadyPod,
  Pod,
  runsToCompletion,
} from '../../cluster/kinds/workloads/Pod';
import { ReplicaSet } from '../../cluster/kinds/workloads/ReplicaSet';
import {
  isScaledToZero,
  isTemplated,
  podSpecOf,
} from '../../cluster/kinds/workloads/workloadKinds';
import { declaresAny } from '../../cluster/serving/ports';
import {
  reachOf,
  servicesBefore,
  workloadsBehind,
} from '../../cluster/serving/reachOf';
import type { ClusterObject } from '../../model/ClusterObject';
import { oncePerPair } from '../../model/util/oncePer';
import { isYounger, MINUTE } from '../../model/util/time';
import type { Problem } from '../rule/Problem';

export type Impact = Pick<Problem, 'severity' | 'impact'>;

const BRIEF_RUN = MINUTE;
const RESTART = 5 * MINUTE;

/** A pod that is ready for the seconds before each crash serves nobody. One that restarts after a long run is back at once. */
export function isServing(pod: Pod, { graph, now }: RuleContext): boolean {
  if (isOnLostNode(graph, pod)) return false;
  const containers = containersOf(pod).filter(({ role }) => role !== 'init');
  const runsEnded = (within: number) =>
    containers.flatMap(({ status: { lastState, restartCount = 0 } }) => {
      const last = lastState?.terminated;
      return restartCount > 1 &&
        last?.finishedAt &&
        isYounger(last.finishedAt, within, now)
        ? [lengthOfRun(last)]
        : [];
    });
  if (isReadyPod(pod))
    return runsEnded(BRIEF_RUN).every(length => length > BRIEF_RUN);
  const runs = runsEnded(RESTART);
  return (
    isLivePod(pod) &&
    runs.length > 0 &&
    runs.every(length => length > STABLE_RUN) &&
    containers.every(({ status }) => status.state?.running)
  );
}

function revisionOf({ labels, owners }: Pod): string | undefined {
  return labels['controller-revision-hash'] ?? owners[0]?.name;
}

/** For where its pods were not all read. */
function statusSaysReady(workload: ClusterObject, livePods: number): boolean {
  if (!isTemplated(workload) || Job.is(workload)) return false;
  if (DaemonSet.is(workload)) {
    const { numberReady = 0, desiredNumberScheduled = 0 } = workload.status;
    return numberReady > 0 && desiredNumberScheduled > livePods;
  }
  const { readyReplicas = 0, replicas = readyReplicas } = workload.status;
  return readyReplicas > 0 && replicas > livePods;
}

/** Another workload answers in its place, as the stable one does for a canary. A worker that shares its labels does not. */
function hasStandIn(
  graph: ClusterGraph,
  service: Service,
  workload: ClusterObject,
): boolean {
  const listens = (one: ClusterObject) =>
    declaresAny(podSpecOf(one), service.spec.ports ?? []);
  return (
    reachOf(graph, service).state === 'ready' &&
    workloadsBehind(graph, service).some(
      other => other !== workload && listens(other) === listens(workload),
    )
  );
}

function judge(context: RuleContext, whole: ClusterObject): Impact {
  const { graph } = context;
  const pods = servingPodsOf(graph, whole);
  const serving = new Set(pods.filter(pod => isServing(pod, context)));
  const served = (how: string): Impact => ({
    severity: 'warning',
    impact: `${how}, so users are still served.`,
  });
  if (serving.size > 0 || statusSaysReady(whole, pods.length)) {
    const revisions = new Set([...serving].map(revisionOf));
    const failing = pods.filter(pod => !serving.has(pod));
    if (failing.length === 0) return served('The pods that it has are ready');
    return served(
      serving.size > 0 && failing.every(pod => !revisions.has(revisionOf(pod)))
        ? 'The previous revision still runs'
        : 'Its other pods are ready',
    );
  }
  const services = servicesBefore(graph, whole);
  if (services.some(service => hasStandIn(graph, service, whole)))
    return served('Its Service has other ready pods');
  if (Pod.is(whole) && services.length === 0) return { severity: 'warning' };
  return {
    severity: 'critical',
    impact: `Nothing serves: ${named(whole)} ${
      Pod.is(whole) ? 'is not ready' : 'has no ready pod'
    }.`,
  };
}

const impactOfWhole = oncePerPair(judge);

/** What it means for users that a workload is in trouble. A Job serves nobody. */
export function impactOn(
  workload: ClusterObject,
  context: RuleContext,
): Impact {
  if (
    Job.is(workload) ||
    CronJob.is(workload) ||
    (Pod.is(workload) && runsToCompletion(workload))
  )
    return { severity: 'warning' };
  // An operator may run pods or ReplicaSets itself, as a Deployment does.
  const operator =
    (Pod.is(workload) || ReplicaSet.is(workload)) &&
    context.graph.sourcesOf(workload, 'owns').find(isCustomKind);
  return impactOfWhole(context, operator || workload);
}

/** For a release that fails. Nothing where it runs no workload that is in view. */
export function impactOnMembers(
  manager: ClusterObject,
  context: RuleContext,
): Impact | undefined {
  const impacts = context.graph
    .targetsOf(manager, 'manages')
    .filter(
      member =>
        isTemplated(member) && !Job.is(member) && !isScaledToZero(member),
    )
    .map(member => impactOn(member, contextOf(context, member)));
  if (impacts.length === 0) return undefined;
  return (
    impacts.find(({ severity }) => severity === 'critical') ?? {
      severity: 'warning',
      impact: 'Its workloads have ready pods, so users are still served.',
    }
  );
}
