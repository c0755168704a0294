import { sufferersOf } from '../../evaluation/foldProblems';
import type { Rule, RuleContext } from '../../evaluation/Rule';
import { CustomResourceDefinition, Namespace } from '../../kinds/cluster';
import { Event } from '../../kinds/Event';
import { PersistentVolume } from '../../kinds/storage';
import type { ClusterObject } from '../../model/ClusterObject';
import { refKey } from '../../model/Ref';
import { groupBy } from '../../util/collections';
import { oncePer } from '../../util/oncePer';
import { MINUTE } from '../../util/time';
import { hasLasted } from '../gitops/hasLasted';
import { departedEntityProblems } from './departedEntityProblems';
import { describeZombies } from './describeZombies';
import { isKeptOnPurpose } from './isKeptOnPurpose';
import { type LostParent, lostParentOf } from './lostParentOf';

/** Time for a parent's watch to catch up with its child's, and for a removal to finish. */
const SETTLING_GRACE = 5 * MINUTE;

/** The tools leave these behind by design, since they hold data or other teams' objects. */
const OUTLASTING_KINDS = [
  CustomResourceDefinition,
  Namespace,
  PersistentVolume,
  Event,
];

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

const problemsBySubject = oncePer((context: RuleContext) => {
  const orphans = context.graph.objects.flatMap(object => {
    const parent =
      !OUTLASTING_KINDS.some(kind => kind.is(object)) &&
      lostParentOf(object, context);
    return parent ? [{ object, parent }] : [];
  });
  const problems = [
    ...groupBy(orphans, ({ parent }) => refKey(parent.ref)).values(),
  ].flatMap(family => {
    const { parent } = family[0];
    const children = family.map(({ object }) => object);
    if (isSettling(parent, children, context)) return [];
    const survivors = children.filter(child => survives(child, context));
    return describeZombies(parent, survivors, context.graph) ?? [];
  });
  const reported = new Set(problems.flatMap(sufferersOf));
  return groupBy(
    [...problems, ...departedEntityProblems(context, reported)],
    ({ subject }) => subject,
  );
});

/** What goes on after its Application, release, Kustomization, parent resource or catalog entity has gone. */
export const outlivedParent: Rule = {
  id: 'outlived-parent',
  check: (object, context) => problemsBySubject(context).get(object),
};
