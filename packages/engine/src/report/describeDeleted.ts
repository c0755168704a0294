import { RuleContext } from '../cluster/graph/RuleContext';
import { isHook } from '../cluster/holdingsOf';
import { PersistentVolume } from '../cluster/kinds/storage/PersistentVolume';
import { hasEnded } from '../cluster/kinds/workloads/classifyJob';
import { Job } from '../cluster/kinds/workloads/Job';
import { isFinishedPod, Pod } from '../cluster/kinds/workloads/Pod';
import { dataRecordFor, isUnbound } from '../cluster/retainedDataIn';
import {
  isDecommissioning,
  outlastsDecommission,
} from '../diagnose/deletion/decommissionMark';
import { ClusterObject } from '../model/ClusterObject';
import { DeletionSummary } from '../model/ComponentReport';
import { refKey, toRef } from '../model/Ref';
import { Removal } from '../model/Removal';
import { isInScope } from '../model/Scope';
import { uniqueBy } from '../model/util/collections';
import { isYounger, MINUTE, stampOf } from '../model/util/time';

/** Whether it is what a deletion leaves: a container, data, a hook's remains, or what was spared. */
export function remainsOf(
  removals: readonly Removal[],
  context: RuleContext,
): (member: ClusterObject) => boolean {
  const { graph } = context;
  const spared = new Set(
    removals.flatMap(removal => removal.spared.map(({ uid }) => uid)),
  );
  return member =>
    outlastsDecommission(member) ||
    dataRecordFor(member, context) !== undefined ||
    (removals.length > 0 &&
      [member, ...graph.ownersOf(member)].some(
        one => spared.has(one.uid) || isHook(one),
      ));
}

/** A Job or a pod that had ended by then. A root's deletion leaves those that it did not make, and they are no sign of life. */
export function isLeftOverFrom(
  { at: deletedAt, scope }: Partial<Pick<Removal, 'at' | 'scope'>>,
  member: ClusterObject,
  context: RuleContext,
): boolean {
  const { creationTimestamp: born } = member;
  return (
    (Pod.is(member)
      ? isFinishedPod(member)
      : Job.is(member) && hasEnded(member)) &&
    !isDecommissioning(member, context) &&
    (!scope ||
      isInScope(scope, context.graph.identity?.name, member.namespace)) &&
    (!deletedAt || !born || Date.parse(born) <= Date.parse(deletedAt))
  );
}

/** Time for a scan to see what an operation has done. */
const SEEN_WITHIN = 5 * MINUTE;

/** The removal of a part accounts for a component that is deleted only if nothing else of it was left then. */
export function tookAllHere(
  { scope, operationId, at }: Removal,
  previous: DeletionSummary | undefined,
  { graph, now }: RuleContext,
): boolean {
  return (
    !scope ||
    isInScope(scope, graph.identity?.name, undefined) ||
    previous?.operationId === operationId ||
    isYounger(at, SEEN_WITHIN, now)
  );
}

function stateOf(data: ClusterObject | undefined, context: RuleContext) {
  if (!data) return 'gone';
  return isUnbound(data, context) ? 'retained' : 'in-use';
}

function dataAmong(members: Iterable<ClusterObject>): Removal['data'] {
  return [...members].filter(PersistentVolume.is).flatMap(volume => {
    const { namespace, name } = volume.spec.claimRef ?? {};
    return name ? [{ ref: toRef(volume), origin: `${namespace}/${name}` }] : [];
  });
}

/** The summary of a component that is deleted: when, by whom, and where its data is. */
export function describeDeleted(
  context: RuleContext,
  members: Iterable<ClusterObject>,
  {
    previous,
    removals,
    last,
  }: {
    previous?: DeletionSummary;
    removals: readonly Removal[];
    last?: Removal;
  },
): DeletionSummary {
  const { graph, now } = context;

  const total = last?.count ?? previous?.counts.total ?? 0;
  const data = uniqueBy(
    [...removals.flatMap(removal => removal.data), ...dataAmong(members)],
    ({ ref }) => refKey(ref),
  )
    // A kind that was not read says nothing of its data.
    .filter(({ ref }) => graph.wasRead(ref))
    .map(
      ({ ref, origin }) =>
        ({ ref, origin, state: stateOf(graph.find(ref), context) } as const),
    );
  const seenAt =
    previous?.phase === 'deleted' ? previous.deletedAt : stampOf(now);
  return {
    phase: 'deleted',
    whole: true,
    since: previous?.since,
    counts: { total, gone: total, blocked: 0, terminating: 0, waiting: 0 },
    remaining: [],
    deletedAt: last?.at ?? seenAt,
    ...(last && {
      deletedBy: last.by,
      operationId: last.operationId,
      finalizedAt: last.finalizedAt,
    }),
    ...(data.length > 0 && { data }),
  };
}
