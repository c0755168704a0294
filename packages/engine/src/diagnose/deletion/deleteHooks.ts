import { cascadeOf } from '../../cluster/cascade';
import type { ClusterGraph } from '../../cluster/graph/ClusterGraph';
import type { Application } from '../../cluster/kinds/argo/Application';
import type { ClusterObject, Condition } from '../../model/ClusterObject';
import { conditionOf } from '../../model/util/conditions';
import { timeOf } from '../../model/util/time';

const PRE_DELETE = 'pre-delete-finalizer.argocd.argoproj.io';
const POST_DELETE = 'post-delete-finalizer.argocd.argoproj.io';
const CASCADE = 'resources-finalizer.argocd.argoproj.io';

export type HookPhase = 'PreDelete' | 'PostDelete';

/** The hooks whose turn it is. Argo CD runs the first before its cascade and the second after it, and drops each finalizer when it is done. */
export function hookPhaseOf({
  finalizers,
}: Application): HookPhase | undefined {
  if (finalizers.includes(PRE_DELETE)) return 'PreDelete';
  return finalizers.includes(POST_DELETE) &&
    !finalizers.some(finalizer => finalizer.startsWith(CASCADE))
    ? 'PostDelete'
    : undefined;
}

/** Argo CD takes Helm's hooks for its own. */
export function hooksOf(
  graph: ClusterGraph,
  application: Application,
  phase: HookPhase,
): ClusterObject[] {
  const helmPhase = phase === 'PreDelete' ? 'pre-delete' : 'post-delete';
  return graph
    .targetsOf(application, 'manages')
    .filter(
      ({ annotations }) =>
        annotations['argocd.argoproj.io/hook']?.includes(phase) ||
        annotations['helm.sh/hook']?.includes(helmPhase),
    );
}

function finalizerBehind(message: string): string | undefined {
  if (/cleaning up pre-delete|pre-delete cleanup/i.test(message))
    return `${PRE_DELETE}/cleanup`;
  if (/pre-?delete hook/i.test(message)) return PRE_DELETE;
  return /post-?delete hook\(s\) failed/i.test(message)
    ? POST_DELETE
    : undefined;
}

/** Argo CD leaves a `DeletionError` in place after its cause has passed. This gives it only while it can still be true. */
export function currentDeletionError(
  graph: ClusterGraph,
  application: Application,
): Condition | undefined {
  const error = conditionOf(application, 'DeletionError');
  if (!error) return undefined;
  const finalizer = finalizerBehind(error.message ?? '');
  const { finalizers } = application;
  if (finalizer && finalizers.includes(finalizer)) return error;
  const areHooksDone =
    finalizer && finalizers.some(one => one.endsWith('/cleanup'));
  // Nothing is deleted before the PreDelete hooks have passed. Any other error holds up only the deletes after it.
  const mustFollow = finalizer
    ? application.creationTimestamp
    : error.lastTransitionTime;
  const hasGoneOn =
    mustFollow &&
    cascadeOf(graph, application).some(
      ({ deletionTimestamp }) => timeOf(deletionTimestamp) > timeOf(mustFollow),
    );
  return areHooksDone || hasGoneOn ? undefined : error;
}
