import type { RuleContext } from '../evaluation/Rule';
import { reportsDeleted } from '../health/conventions/deletedState';
import { Application, AppProject } from '../kinds/argo';
import { CustomResourceDefinition, Namespace } from '../kinds/cluster';
import { PersistentVolume } from '../kinds/storage';
import type { ClusterObject } from '../model/ClusterObject';
import { kindKey } from '../model/Ref';
import { isSparedByArgo } from './cascade';

/** On a root while its component is being decommissioned. The value is the time. */
export const DELETING_ANNOTATION = 'reconciliation-health/deleting';

function isDeletedRoot(object: ClusterObject, context: RuleContext): boolean {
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

/** A decommission leaves these kinds for `finalize`, or for good. */
export function outlastsDecommission(object: ClusterObject): boolean {
  return [
    Namespace,
    AppProject,
    PersistentVolume,
    CustomResourceDefinition,
  ].some(kind => kind.is(object));
}

export function isStillToGo(
  member: ClusterObject,
  context: RuleContext,
): boolean {
  if (
    outlastsDecommission(member) ||
    Application.is(member) ||
    isDeletedRoot(member, context)
  )
    return false;
  return !context.graph
    .sourcesOf(member, 'manages')
    .some(
      manager => Application.is(manager) && isSparedByArgo(manager, member),
    );
}
