import type { Standing, Standings } from '../../model/Change';
import type { ClusterObject } from '../../model/ClusterObject';
import type { Ref } from '../../model/Ref';
import { conditionOf, isOutdated } from '../../model/util/conditions';
import {
  hasCome,
  isOlder,
  isYounger,
  latest,
  MINUTE,
} from '../../model/util/time';
import { ClusterGraph } from '../graph/ClusterGraph';
import type { RuleContext } from '../graph/RuleContext';
import { isOnLostNode } from '../graph/workloadLinks';
import { containersOf, STABLE_RUN } from '../kinds/workloads/containersOf';
import { ControllerRevision } from '../kinds/workloads/ControllerRevision';
import { DaemonSet } from '../kinds/workloads/DaemonSet';
import { Deployment } from '../kinds/workloads/Deployment';
import { outlastsCrashAt } from '../kinds/workloads/outlastsCrashAt';
import { isReadyPod, Pod } from '../kinds/workloads/Pod';
import { ReplicaSet } from '../kinds/workloads/ReplicaSet';
import { StatefulSet } from '../kinds/workloads/StatefulSet';
import {
  isScaledToZero,
  type Rolling,
  wantedPodsOf,
} from '../kinds/workloads/workloadKinds';
import { type Revision, revisionsOf } from './revisionsOf';
import { templateDifferences } from './templateDifferences';

/** A pod without a readiness probe is ready between two crashes. */
const AFTER_A_CRASH = MINUTE;

/**
 * Names a workload by what any request says of it.
 * @public
 */
export function standingsKeyOf({
  kind,
  namespace,
  name,
}: Pick<Ref, 'kind' | 'namespace' | 'name'>): string {
  return `${kind.toLowerCase()}/${namespace}/${name}`;
}

function lastCrashOf(pod: Pod): string | undefined {
  return latest(
    containersOf(pod)
      .filter(({ role }) => role !== 'init')
      .map(({ status }) => status.lastState?.terminated)
      .map(exit => (exit?.exitCode ? exit.finishedAt : undefined)),
  );
}

function hasJustCrashed(pod: Pod, now: number): boolean {
  const crash = lastCrashOf(pod);
  return crash !== undefined && isYounger(crash, AFTER_A_CRASH, now);
}

export function runsWell(pod: Pod, { graph, now }: RuleContext): boolean {
  return (
    isReadyPod(pod) &&
    !isOnLostNode(graph, pod) &&
    !hasJustCrashed(pod, now) &&
    hasCome(outlastsCrashAt(pod), now)
  );
}

function fails(pod: Pod, context: RuleContext): boolean {
  return (
    Pod.health(pod, context) === 'degraded' || hasJustCrashed(pod, context.now)
  );
}

function judge(
  workload: Rolling,
  { pods }: Revision,
  known: Standing | undefined,
  context: RuleContext,
): Standing | undefined {
  if (known === 'proven' || isOutdated(workload) || isScaledToZero(workload))
    return known;
  const well = pods.filter(pod => runsWell(pod, context));
  // A pod that is only being added or replaced says nothing against a revision that was well.
  if (well.length < wantedPodsOf(workload))
    return known === 'well' && !pods.some(pod => fails(pod, context))
      ? known
      : 'unwell';
  const hasHeld = well.every(pod => {
    const since = latest([
      conditionOf(pod, 'Ready')?.lastTransitionTime,
      lastCrashOf(pod),
    ]);
    return isOlder(since, STABLE_RUN, context.now);
  });
  return hasHeld ? 'proven' : 'well';
}

const rollingKinds = [Deployment, StatefulSet, DaemonSet];

export function rollingAt(
  standingsKey: string,
  graph: ClusterGraph,
): Rolling | undefined {
  const [kindName, namespace, name] = standingsKey.split('/');
  const kind = rollingKinds.find(one => one.kind.toLowerCase() === kindName);
  return kind && graph.get<Rolling>(kind, namespace, name);
}

/** How the revisions have done of the workload with this `standingsKeyOf`. A revision without pods no longer shows that. */
export function standingsAt(
  key: string,
  context: RuleContext,
): Standings | undefined {
  const { graph, observations } = context;
  const [kindName, namespace] = key.split('/');
  const known = observations.revisions?.get(key);
  const needed =
    kindName === 'deployment'
      ? [Deployment, ReplicaSet]
      : [StatefulSet, DaemonSet, ControllerRevision];
  if (known && ![Pod, ...needed].every(kind => graph.wasRead(kind, namespace)))
    return known;
  const workload = rollingAt(key, graph);
  const revisions = workload ? revisionsOf(graph, workload) : [];
  const uid = revisions[0]?.holder.uid;
  if (!workload || !uid || !graph.wasRead(Pod, namespace)) return undefined;
  const standing = judge(workload, revisions[0], known?.[uid], context);
  if (!standing || standing === known?.[uid]) return known ?? {};
  return {
    ...Object.fromEntries(
      Object.entries(known ?? {}).filter(([one]) =>
        revisions.some(({ holder }) => holder.uid === one),
      ),
    ),
    [uid]: standing,
  };
}

/**
 * What to pass to the next evaluation as `observations.revisions`.
 * @public
 */
export function observeRevisions(context: RuleContext): Map<string, Standings> {
  const present = rollingKinds
    .flatMap(kind => context.graph.list<Rolling>(kind))
    .map(standingsKeyOf);
  return new Map(
    [...(context.observations.revisions?.keys() ?? []), ...present].flatMap(
      key => {
        const standings = standingsAt(key, context);
        return standings ? [[key, standings] as const] : [];
      },
    ),
  );
}

export interface EarlierRevision extends Revision {
  /** It is known to have been healthy. Otherwise nothing is known against it. */
  wasGood: boolean;
}

/** The last revision that was healthy and that differs from the newest. Failing that, the last one of which nothing is known. */
export function lastGoodRevisionOf(
  workload: ClusterObject,
  context: RuleContext,
): EarlierRevision | undefined {
  const [newest, ...earlier] = revisionsOf(context.graph, workload);
  const standings =
    context.observations.revisions?.get(standingsKeyOf(workload)) ?? {};
  const standingOf = ({ holder, pods }: Revision): Standing | undefined => {
    const seen = standings[holder.uid ?? ''];
    if (seen === 'proven') return seen;
    // A StatefulSet names a revision current once all its pods have been ready.
    const isServing =
      pods.some(pod => runsWell(pod, context)) ||
      (pods.length === 0 &&
        ReplicaSet.is(holder) &&
        holder.status.readyReplicas) ||
      (!seen &&
        StatefulSet.is(workload) &&
        workload.status.currentRevision === holder.name);
    if (isServing) return 'well';
    return pods.some(pod => fails(pod, context)) ? 'unwell' : seen;
  };
  const candidates = earlier.filter(
    revision =>
      standingOf(revision) !== 'unwell' &&
      templateDifferences(revision.template, newest.template).length > 0,
  );
  const good = candidates.find(standingOf);
  const chosen = good ?? candidates.at(0);
  return chosen && { ...chosen, wasGood: good !== undefined };
}
