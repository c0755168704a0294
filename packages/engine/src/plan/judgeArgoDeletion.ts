import { Application, isFrozen } from '../cluster/kinds/argo/Application';
import { named } from '../cluster/kinds/named';
import type { ClusterObject } from '../model/ClusterObject';
import type { Ref } from '../model/Ref';
import { conditionOf } from '../model/util/conditions';
import { MINUTE } from '../model/util/time';
import { code, excerpt } from '../model/util/wording';
import type { WaitOutcome } from './draft/Plan';
import { awaitedApprovalOf } from './removal/argoApproval';
import { hasHooksToRun } from './removal/argoHooks';

/** Argo CD runs a failed hook again without end. This is the time there is to mend it in Git. */
const FAILING_HOOK_MS = 10 * MINUTE;

/** A DeletionError outlives its cause, so one about hooks counts only while those are still to succeed. */
function hookFailureOf(application: Application) {
  const error = conditionOf(application, 'DeletionError');
  const isCurrent = (['PreDelete', 'PostDelete'] as const).some(
    type =>
      error?.message?.includes(`${type} hook(s) failed`) &&
      hasHooksToRun(application, type),
  );
  return isCurrent ? error : undefined;
}

/** What keeps Argo CD from finishing the deletion of this object, if it is an Application and that is known. */
export function describeArgoDeletion(
  object: ClusterObject | undefined,
): string | undefined {
  if (!object || !Application.is(object) || !object.deletionTimestamp)
    return undefined;
  const name = named(object);
  if (isFrozen(object))
    return `Argo CD does not delete ${name} while it is marked ${code(
      'argocd.argoproj.io/skip-reconcile',
    )}.`;
  if (object.spec.operation)
    return `Argo CD deletes ${name} only once its sync has ended.`;
  const failure = hookFailureOf(object);
  if (failure)
    return `A hook of ${name} has failed: ${excerpt(
      failure.message ?? '',
    )}. Argo CD runs it again until it succeeds, so mend it in Git or remove it there.`;
  const error = conditionOf(object, 'DeletionError')?.message;
  const reported =
    error && !error.includes('hook(s) failed')
      ? `The last error of ${name} was ${excerpt(error)}.`
      : undefined;
  return hasHooksToRun(object, 'PreDelete')
    ? reported
    : awaitedApprovalOf(object) ?? reported;
}

export function hooksOutcome(
  ref: Ref,
  object: ClusterObject | undefined,
  clock: { now: number; startedAt: number },
): WaitOutcome {
  if (
    !object ||
    object.uid !== ref.uid ||
    !Application.is(object) ||
    !hasHooksToRun(object, 'PreDelete')
  )
    return { state: 'done', detail: 'Argo CD is done with the hooks.' };
  const failure = hookFailureOf(object);
  const failingSince = Math.max(
    clock.startedAt,
    Date.parse(failure?.lastTransitionTime ?? '') || 0,
  );
  return {
    state:
      failure && clock.now - failingSince > FAILING_HOOK_MS
        ? 'failed'
        : 'waiting',
    detail:
      describeArgoDeletion(object) ??
      `Argo CD is running the PreDelete hooks of ${named(ref)}.`,
  };
}
