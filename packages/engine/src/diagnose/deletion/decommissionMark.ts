import { isSparedByArgo } from '../../cluster/cascade';
import type { RuleContext } from '../../cluster/graph/RuleContext';
import { reportsDeleted } from '../../cluster/health/conventions/deletedState';
import { Application } from '../../cluster/kinds/argo/Application';
import { AppProject } from '../../cluster/kinds/argo/AppProject';
import { CustomResourceDefinition } from '../../cluster/kinds/core/CustomResourceDefinition';
import { Namespace } from '../../cluster/kinds/core/Namespace';
import { PersistentVolume } from '../../cluster/kinds/storage/PersistentVolume';
import type { ClusterObject } from '../../model/ClusterObject';
import { kindKey } from '../../model/Ref';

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
