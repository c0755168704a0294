import type { ClusterObject } from '../../../model/ClusterObject';
import { kindKey } from '../../../model/Ref';
import { reachable } from '../../../model/util/collections';
import type { RuleContext } from '../../graph/RuleContext';
import { reportsDeleted } from '../conventions/deletedState';

/** On a root while its component is being decommissioned. The value is the time. */
export const DELETING_ANNOTATION = 'reconciliation-health/deleting';

export function isDeletedRoot(
  object: ClusterObject,
  context: RuleContext,
): boolean {
  return (
    object.owners.length === 0 &&
    Boolean(context.conventions.get(kindKey(object))?.cooperative) &&
    reportsDeleted(object, context)
  );
}

export function isDecommissioning(
  member: ClusterObject,
  context: RuleContext,
): boolean {
  return (
    member.annotations[DELETING_ANNOTATION] !== undefined ||
    isDeletedRoot(member, context)
  );
}

/** It, or something that it comes from, is being deleted or decommissioned. */
export function isOnItsWayOut(
  object: ClusterObject,
  context: RuleContext,
): boolean {
  return [
    ...reachable([object], one =>
      context.graph.sourcesOf(one, 'owns', 'manages'),
    ),
  ].some(one => one.deletionTimestamp || isDecommissioning(one, context));
}
