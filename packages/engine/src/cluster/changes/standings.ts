import type { Standing, Standings } from '../../model/Change';
import type { ClusterObject } from '../../model/ClusterObject';
import type { Ref } from '../../model/Ref';
import { conditionOf, isOutdated } from '../../model/util/conditions';
import { ageOf, latest, MINUTE } from '../../model/util/time';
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
  return crash !== undefined && ageOf(crash, now) < AFTER_A_CRASH;
}

export function runsWell(pod: Pod, { graph, now }: RuleContext): boolean {
  return (
    isReadyPod(pod) &&
    !isOnLostNode(graph, pod) &&
    !hasJustCrashed(pod, now) &&
    outlastsCrashAt(pod) <= now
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
    return ageOf(since, context.now) > STABLE_RUN;
  });
  return hasHeld ? 'proven' : 'well';
}

/**
 * How each workload's revisions have done, by `standingsKeyOf`. A revision without pods no longer shows that.
 * @public
 */
export function observeRevisions(context: RuleContext): Map<string, Standings> {
  const { graph, observations } = context;
  const next = new Map(
    [...(observations.revisions ?? [])].filter(([key]) => {
      const namespace = key.split('/')[1];
      const kinds = key.startsWith('deployment/')
        ? [Deployment, ReplicaSet]
        : [StatefulSet, DaemonSet, ControllerRevision];
      return ![Pod, ...kinds].every(kind => graph.wasRead(kind, namespace));
    }),
  );
  for (const workload of [Deployment, StatefulSet, DaemonSet].flatMap(kind =>
    graph.list<Rolling>(kind),
  )) {
    const key = standingsKeyOf(workload);
    const revisions = revisionsOf(graph, workload);
    const uid = revisions[0]?.holder.uid;
    if (!uid || next.has(key) || !graph.wasRead(Pod, workload.namespace))
      continue;
    const known = observations.revisions?.get(key) ?? {};
    const standing = judge(workload, revisions[0], known[uid], context);
    next.set(
      key,
      standing === known[uid]
        ? known
        : {
            ...Object.fromEntries(
              Object.entries(known).filter(([one]) =>
                revisions.some(({ holder }) => holder.uid === one),
              ),
            ),
            [uid]: standing,
          },
    );
  }
  return next;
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
