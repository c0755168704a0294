import { ClusterGraph } from '../../cluster/graph/ClusterGraph';
import { isGitOpsRoot } from '../../cluster/graph/destinations';
import { RuleContext } from '../../cluster/graph/RuleContext';
import { workloadPathTo } from '../../cluster/graph/workloadLinks';
import { objectHealth } from '../../cluster/health/objectHealth';
import { isRestingOnTrial } from '../../cluster/health/trialOf';
import { HelmRelease } from '../../cluster/kinds/flux/HelmRelease';
import { isBookkeeping } from '../../cluster/kinds/knownKinds';
import { Ingress } from '../../cluster/kinds/serving/Ingress';
import { Service } from '../../cluster/kinds/serving/Service';
import { PersistentVolumeClaim } from '../../cluster/kinds/storage/PersistentVolumeClaim';
import { isLivePod, Pod } from '../../cluster/kinds/workloads/Pod';
import { ReplicaSet } from '../../cluster/kinds/workloads/ReplicaSet';
import {
  isRolling,
  isScaledToZero,
  isWorkload,
} from '../../cluster/kinds/workloads/workloadKinds';
import { backendsOf } from '../../cluster/serving/backendsOf';
import { workloadsMeantFor } from '../../cluster/serving/reachOf';
import { EvaluationView } from '../../diagnose/EvaluationView';
import type { ClusterObject } from '../../model/ClusterObject';
import { type Finding, needsAttention } from '../../model/Finding';
import { toRef } from '../../model/Ref';
import type { RunningObject } from '../../model/RunningObject';
import {
  compareText,
  groupBy,
  isDefined,
  reachable,
  unique,
} from '../../model/util/collections';
import { actionsOn, describeObject } from './describeObject';

const MAX_OBJECTS = 5000;

/** What leads a list of siblings: the way in, then what runs, then what that uses. */
function rankOf(object: ClusterObject): number {
  if (isGitOpsRoot(object)) return 0;
  if (isWorkload(object)) return 1;
  return [Ingress, Service, PersistentVolumeClaim].some(kind => kind.is(object))
    ? 2
    : 3;
}

/** A claim hangs from the pod that has it to itself, or else from the first workload that mounts it. */
function holderOf(
  claim: ClusterObject,
  among: (others: ClusterObject[]) => ClusterObject[],
  graph: ClusterGraph,
) {
  const users = among(graph.sourcesOf(claim, 'mounts'));
  const pods = users.filter(Pod.is);
  return pods.length === 1
    ? pods
    : among(users.map(user => workloadPathTo(graph, user)[0]));
}

function parentOf(
  object: ClusterObject,
  shown: ReadonlySet<ClusterObject>,
  graph: ClusterGraph,
): ClusterObject | undefined {
  const among = (others: ClusterObject[]) =>
    others.filter(one => shown.has(one));
  return [
    ...(PersistentVolumeClaim.is(object) ? holderOf(object, among, graph) : []),
    ...among(graph.sourcesOf(object, 'binds', 'owns')),
    ...among(graph.targetsOf(object, 'scales')),
    ...among(graph.sourcesOf(object, 'manages')).sort(
      (a, b) => Number(HelmRelease.is(b)) - Number(HelmRelease.is(a)),
    ),
  ].at(0);
}

/** An old revision without pods is on the timeline, and nothing of it runs. */
function isSpent(object: ClusterObject, graph: ClusterGraph): boolean {
  const [owner] =
    ReplicaSet.is(object) && isScaledToZero(object)
      ? graph.sourcesOf(object, 'owns')
      : [];
  return owner !== undefined && graph.targetsOf(object, 'owns').length === 0;
}

function targetsOfRequests(
  object: ClusterObject,
  graph: ClusterGraph,
): ClusterObject[] | undefined {
  if (Service.is(object)) return workloadsMeantFor(graph, object);
  const backends = backendsOf(graph, object);
  return backends.length > 0
    ? backends.flatMap(({ service }) => service ?? [])
    : undefined;
}

/** A workload that a trial holds at zero, or a Service with only such behind it. */
function isSwitchedOff(object: ClusterObject, context: RuleContext): boolean {
  const workloads = Service.is(object)
    ? workloadsMeantFor(context.graph.of(object), object)
    : [object].filter(isRolling);
  return (
    !object.deletionTimestamp &&
    workloads.length > 0 &&
    workloads.every(one => isRestingOnTrial(one, context))
  );
}

/** Parents first. Where there are too many, those of the failing chains are among the ones that stay. */
function inTreeOrder(
  shown: ReadonlySet<ClusterObject>,
  failing: ReadonlySet<ClusterObject>,
  graph: ClusterGraph,
) {
  const parents = new Map(
    [...shown].map(object => [object, parentOf(object, shown, graph)]),
  );
  const open = reachable(failing, object =>
    [parents.get(object)].filter(isDefined),
  );
  const sorted = [...shown].sort(
    (a, b) =>
      Number(open.has(b)) - Number(open.has(a)) ||
      rankOf(a) - rankOf(b) ||
      compareText(a.key, b.key),
  );
  const children = groupBy(sorted, object => parents.get(object));
  const below = (object: ClusterObject) => children.get(object) ?? [];
  const ordered = reachable(children.get(undefined) ?? [], below);
  // What is left manages itself in a circle, as a bootstrap Kustomization can.
  for (const object of sorted.filter(one => !ordered.has(one))) {
    if (ordered.has(object)) continue;
    parents.set(object, undefined);
    for (const one of reachable([object], below)) ordered.add(one);
  }
  const all = [...ordered];
  const kept = new Set(
    unique([...all.filter(one => open.has(one)), ...all]).slice(0, MAX_OBJECTS),
  );
  return { objects: all.filter(one => kept.has(one)), parents };
}

/**
 * A component's objects in one cluster, from its roots down to its pods and volumes. A hub's root that deploys here is on top.
 * @public
 */
export function treeOf(
  { context }: Pick<EvaluationView, 'context'>,
  members: Iterable<ClusterObject>,
  findings: readonly Finding[],
): { objects: RunningObject[]; omitted: number } {
  const { graph } = context;
  const shown = new Set(
    [...members].filter(
      one =>
        !isBookkeeping(one) &&
        (!one.cluster || graph.destinationOf(one) === graph) &&
        !isSpent(one, graph),
    ),
  );
  const namedBy = (some: readonly Finding[]) =>
    new Set(
      some
        .flatMap(({ chain, affects }) => [...chain, ...affects])
        .flatMap(ref => graph.find(ref) ?? [])
        .filter(one => shown.has(one)),
    );
  const failing = namedBy(findings.filter(needsAttention));
  const stuck = namedBy(
    findings.filter(finding => needsAttention(finding) && !finding.recovering),
  );
  const { objects, parents } = inTreeOrder(shown, failing, graph);
  const indexes = new Map<ClusterObject | undefined, number>(
    objects.map((object, index) => [object, index]),
  );

  return {
    omitted: shown.size - objects.length,
    objects: objects.map(object => {
      const home = graph.of(object);
      const health = isSwitchedOff(object, context)
        ? 'suspended'
        : objectHealth(object, context);
      const actions = actionsOn(object, home);
      // A controller calls that progressing for a long time, and a pod is ready between two crashes.
      const isStuck =
        stuck.has(object) &&
        (health === 'progressing' ||
          (health === 'healthy' && Pod.is(object) && isLivePod(object)));
      return {
        ref: toRef(object),
        parent: indexes.get(parents.get(object)),
        health: isStuck ? 'degraded' : health,
        inFailingChain: failing.has(object) || undefined,
        ...describeObject(object, home),
        leadsTo: targetsOfRequests(object, home)?.flatMap(
          one => indexes.get(one) ?? [],
        ),
        actions: actions.length > 0 ? actions : undefined,
      };
    }),
  };
}
