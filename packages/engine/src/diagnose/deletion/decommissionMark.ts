import { isSparedByArgo } from '../../cluster/cascade';
import type { RuleContext } from '../../cluster/graph/RuleContext';
import {
  DELETING_ANNOTATION,
  isDecommissioning,
  isDeletedRoot,
} from '../../cluster/health/gitops/isDecommissioning';
import { Application } from '../../cluster/kinds/argo/Application';
import { AppProject } from '../../cluster/kinds/argo/AppProject';
import { CustomResourceDefinition } from '../../cluster/kinds/core/CustomResourceDefinition';
import { Namespace } from '../../cluster/kinds/core/Namespace';
import { PersistentVolume } from '../../cluster/kinds/storage/PersistentVolume';
import type { ClusterObject } from '../../model/ClusterObject';

export { DELETING_ANNOTATION, isDecommissioning };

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
