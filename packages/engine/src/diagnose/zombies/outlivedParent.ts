import type { RuleContext } from '../../cluster/graph/RuleContext';
import { Namespace } from '../../cluster/kinds/core/Namespace';
import type { ClusterObject } from '../../model/ClusterObject';
import { hasLasted, MINUTE } from '../../model/util/time';
import { identityOf, sufferersOf } from '../rule/foldProblems';
import { defineClusterRule } from '../rule/Rule';
import {
  departedEntityEntries,
  departedEntityProblems,
} from './departedEntityProblems';
import { describeZombies, describeZombiesEntries } from './describeZombies';
import { isKeptOnPurpose } from './isKeptOnPurpose';
import type { LostParent } from './lostParentOf';
import { orphanedFamilies } from './orphanedFamilies';
import { livesElsewhere } from './otherManagers';

/** Time for a parent's watch to catch up with its child's, and for a removal to finish. */
const SETTLING_GRACE = 5 * MINUTE;
/** From when a parent is first missed until the garbage collector or a GitOps tool has reached its children. */
const COLLECTION_GRACE = MINUTE;

/** A parent leaves no note of when it went. Its last events, and its children's deletions, are the nearest thing. */
function isSettling(
  { ref, since }: LostParent,
  children: ClusterObject[],
  { graph, now }: RuleContext,
): boolean {
  const [lastEvent] = since
    ? []
    : graph.eventsOf({ ...children[0], uid: undefined, ...ref });
  return [
    since,
    lastEvent?.spec.lastSeen,
    ...children.map(({ deletionTimestamp }) => deletionTimestamp),
  ].some(time => !hasLasted(time, SETTLING_GRACE, now));
}

function survives(object: ClusterObject, { graph, now }: RuleContext): boolean {
  return (
    !object.deletionTimestamp &&
    !graph.get(Namespace, undefined, object.namespace)?.deletionTimestamp &&
    !isKeptOnPurpose(object) &&
    hasLasted(object.creationTimestamp, SETTLING_GRACE, now)
  );
}

function zombiesWhoseParent(
  isElsewhere: ReturnType<typeof livesElsewhere>,
  context: RuleContext,
) {
  return orphanedFamilies(context).flatMap(({ parent, children, missedAt }) => {
    if (livesElsewhere(parent, context) !== isElsewhere) return [];
    if (!hasLasted(missedAt, COLLECTION_GRACE, context.now)) return [];
    if (isSettling(parent, children, context)) return [];
    const survivors = children.filter(child => survives(child, context));
    return describeZombies(parent, survivors, context.graph) ?? [];
  });
}

/**
 * The ids of the zombie findings that are not made only because another cluster could not be read.
 * @public
 */
export function unprovenZombiesIn(context: RuleContext): string[] {
  return zombiesWhoseParent('unknown', context).map(identityOf);
}

/** What goes on after its Application, release, Kustomization, parent resource or catalog entity has gone. */
export const outlivedParent = defineClusterRule({
  id: 'outlived-parent',
  entries: { ...describeZombiesEntries, ...departedEntityEntries },
  findAll(context) {
    const problems = zombiesWhoseParent('no', context);
    const reported = new Set(problems.flatMap(sufferersOf));
    return [...problems, ...departedEntityProblems(context, reported)];
  },
});
