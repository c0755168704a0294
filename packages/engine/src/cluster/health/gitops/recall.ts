import type { ClusterObject } from '../../../model/ClusterObject';
import type { GitOpsRecollection } from '../../../model/GitOpsMemory';
import { stampOf } from '../../../model/util/time';
import type { RuleContext } from '../../graph/RuleContext';
import { isSuspended, type Reconciled } from './Reconciled';

export function memoryKeyOf({ key, uid = '' }: ClusterObject): string {
  return `${key} ${uid}`;
}

export function recall(
  object: ClusterObject,
  { observations }: RuleContext,
): GitOpsRecollection {
  return observations.gitOps?.get(memoryKeyOf(object)) ?? {};
}

/** The start of a state that the last evaluation did not see. Without a last evaluation, it is not known. */
export function justNow({ observations, now }: RuleContext) {
  const stamp = stampOf(now);
  return observations.gitOps && !observations.isGitOpsBlank ? stamp : undefined;
}

/** Neither Flux nor Argo CD records when an object was suspended. */
export function suspensionOf(
  object: Reconciled,
  context: RuleContext,
): GitOpsRecollection['suspension'] {
  if (!isSuspended(object)) return undefined;
  return (
    recall(object, context).suspension ?? {
      since: justNow(context),
    }
  );
}
