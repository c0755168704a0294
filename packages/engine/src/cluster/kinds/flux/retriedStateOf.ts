import {
  conditionOf,
  falseCondition,
  isOutdated,
  trueCondition,
} from '../../../model/util/conditions';
import { classifyRelease, keepsFailing, rollbackOf } from './classifyRelease';
import type { HelmRelease } from './HelmRelease';
import {
  failuresOf,
  lastActionOf,
  remediationOf,
  workingRevisionOf,
} from './remediation';

/** `Released` keeps the outcome of the last attempt while the next one runs. */
function repeatsFailedAttempt(release: HelmRelease): boolean {
  const released = falseCondition(release, 'Released');
  return (
    released !== undefined &&
    !trueCondition(release, 'Stalled') &&
    conditionOf(release, 'Ready')?.reason !== 'HealthCheckCanceled' &&
    !(released.observedGeneration && isOutdated(release, released))
  );
}

/** The one state of a release that Flux takes round and round through attempt, failure and remediation. */
export function retriedStateOf(
  release: HelmRelease,
  now: number,
): 'rolled-back' | 'retrying' | undefined {
  const state = classifyRelease(release, now);
  if (state === 'rolled-back') return state;
  const isMidRetry = state === 'progressing' && repeatsFailedAttempt(release);
  if (state !== 'retrying' && !isMidRetry) return undefined;

  const failures = failuresOf(release);
  // A second upgrade that Helm has stored came after a rollback of the first.
  const wasRolledBack =
    (failures > 0 && rollbackOf(release)) ||
    ((release.status.upgradeFailures ?? 0) > 1 &&
      remediationOf(release, lastActionOf(release)) === 'rollback' &&
      workingRevisionOf(release));
  if (wasRolledBack) return 'rolled-back';
  const stands = isMidRetry ? failures > 1 : keepsFailing(release, now);
  return stands ? 'retrying' : undefined;
}
