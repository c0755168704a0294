import { isVerifiedManager } from '../../cluster/graph/verifiedOwnersOf';
import { Application } from '../../cluster/kinds/argo/Application';
import { lastFailedAttemptOf } from '../../cluster/kinds/flux/attempts';
import { isMidAttempt } from '../../cluster/kinds/flux/fluxHealth';
import type { HelmRelease } from '../../cluster/kinds/flux/HelmRelease';
import { Kustomization } from '../../cluster/kinds/flux/Kustomization';
import { named, titled } from '../../cluster/kinds/named';
import { conditionOf } from '../../model/util/conditions';
import { excerpt } from '../../model/util/wording';
import type { Draft } from '../draft/Draft';

/** A parent that fails only its health checks, as it does while it waits for this release, can still apply. */
const applyingReasons = [
  'HealthCheckFailed',
  'HealthCheckCanceled',
  'Progressing',
  'ProgressingWithRetry',
];

function whyItWouldNot(
  parent: Application | Kustomization,
): string | undefined {
  if (parent.deletionTimestamp) return 'it is being deleted';
  if (Kustomization.is(parent)) {
    const current = conditionOf(parent, 'Ready');
    // An attempt hides the last one's failure while it runs.
    const ready =
      (isMidAttempt(current) && lastFailedAttemptOf(parent)) || current;
    if (parent.spec.suspend) return 'it is suspended';
    const canApply =
      ready?.status === 'True' || applyingReasons.includes(ready?.reason ?? '');
    return canApply
      ? undefined
      : `it cannot build or apply now: ${excerpt(
          ready?.message ?? ready?.reason ?? 'it is not ready',
        )}`;
  }
  const { automated } = parent.spec.syncPolicy ?? {};
  if (!automated?.selfHeal || automated.enabled === false)
    return 'it does not self-heal';
  if (parent.annotations['argocd.argoproj.io/skip-reconcile'] === 'true')
    return 'it is set to skip reconciliation';
  const error = parent.status.conditions?.find(({ type }) =>
    type?.endsWith('Error'),
  );
  return error && `it reports ${excerpt(error.message ?? 'an error')}`;
}

/** The verified parent that will create a deleted release again. One that would not blocks the plan. */
export function recreatorOf(
  draft: Draft,
  release: HelmRelease,
): Application | Kustomization | undefined {
  const { graph } = draft;
  const parent = graph
    .sourcesOf(release, 'manages')
    .filter(manager => Kustomization.is(manager) || Application.is(manager))
    .find(manager => isVerifiedManager(graph, manager, release));
  const reason = parent && whyItWouldNot(parent);
  if (parent && reason)
    draft.block(
      'parent-cannot-recreate',
      `${titled(parent)} would not create ${named(
        release,
      )} again, because ${reason}.`,
      parent,
    );
  return parent;
}
