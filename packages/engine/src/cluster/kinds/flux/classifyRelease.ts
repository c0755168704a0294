import type { Condition } from '../../../model/ClusterObject';
import type { ReleaseState } from '../../../model/ComponentReport';
import {
  conditionOf,
  isOutdated,
  trueCondition,
} from '../../../model/util/conditions';
import {
  isOlder,
  latest,
  MINUTE,
  parseDuration,
} from '../../../model/util/time';
import { isMidAttempt } from './fluxHealth';
import type { HelmRelease } from './HelmRelease';
import { historyOf, runningAction } from './releaseIdentityOf';
import {
  failuresOf,
  lastActionOf,
  retriesOnFailure,
  timeoutOf,
} from './remediation';

/** Hooks, tests and a rollback each take time on top of the timeout. */
const ACTION_MARGIN = 2 * MINUTE;

export function currentStallOf(release: HelmRelease): Condition | undefined {
  const stalled = trueCondition(release, 'Stalled');
  return stalled && !isOutdated(release, stalled) ? stalled : undefined;
}

/** The rollback that put the running revision in place, if one did. */
export function rollbackOf(release: HelmRelease): Condition | undefined {
  return [
    trueCondition(release, 'Remediated'),
    conditionOf(release, 'Ready'),
  ].find(condition => condition?.reason === 'RollbackSucceeded');
}

export function isPastTimeout(release: HelmRelease, now: number): boolean {
  // Ready stays Unknown from one attempt to the next, so the start of the latest attempt counts too.
  const starts = [
    conditionOf(release, 'Ready')?.lastTransitionTime ??
      release.creationTimestamp,
    historyOf(release)[0]?.lastDeployed,
  ];
  return isOlder(latest(starts), timeoutOf(release) + ACTION_MARGIN, now);
}

/** Ready stays False while Flux remediates, and Helm's record says `uninstalling` until it is done. */
function isUninstallingNow(release: HelmRelease, now: number): boolean {
  const running = runningAction(release, 'uninstall');
  const timeout =
    parseDuration(release.spec.uninstall?.timeout) ?? timeoutOf(release);
  return (
    running !== undefined &&
    !isOlder(running.lastTransitionTime, timeout + ACTION_MARGIN, now)
  );
}

function failedState(release: HelmRelease, ready: Condition): ReleaseState {
  const action = lastActionOf(release);
  const isActionFailure =
    /^(Install|Upgrade|Test)Failed$|^UninstallSucceeded$/.test(
      ready.reason ?? '',
    );
  const { retries = 0 } = release.spec[action]?.remediation ?? {};
  const counter =
    action === 'upgrade'
      ? release.status.upgradeFailures
      : release.status.installFailures;
  const isSpent =
    retries >= 0 &&
    (counter ?? 0) > retries &&
    !retriesOnFailure(release, action);
  // A controller that retries by default says so only through this condition.
  if (isSpent && isActionFailure && !trueCondition(release, 'Reconciling'))
    return 'retries-exhausted';
  if (rollbackOf(release)) return 'rolled-back';
  return isActionFailure ? 'retrying' : 'failed';
}

/**
 * Reads v2, v2beta2 and v2beta1, which has no history or Stalled condition and speaks through messages.
 * `storedStatus` is the status of Helm's own latest record, where that was read.
 */
export function classifyRelease(
  release: HelmRelease,
  now: number,
  storedStatus?: string,
): ReleaseState {
  if (release.deletionTimestamp) return 'uninstalling';
  if (release.spec.suspend) return 'suspended';
  const ready = conditionOf(release, 'Ready');
  const stalled = currentStallOf(release);
  if (ready?.status === 'True' && !stalled)
    return isOutdated(release, ready) ? 'progressing' : 'ready';
  if (ready?.reason === 'DependencyNotReady') return 'dependency-not-ready';
  if (ready?.reason === 'SourceNotReady' || ready?.reason === 'ArtifactFailed')
    return 'source-not-ready';

  const latestStatus = storedStatus ?? historyOf(release)[0]?.status;
  const isFailing = ready?.status === 'False' && !isMidAttempt(ready);
  const isSettled = isFailing || isPastTimeout(release, now);
  const messages = isFailing
    ? [ready, conditionOf(release, 'Released')]
        .map(condition => condition?.message)
        .join('\n')
    : '';
  if (
    (latestStatus === 'uninstalling' &&
      isSettled &&
      !isUninstallingNow(release, now)) ||
    /state.*uninstalling|status.*uninstalling/i.test(messages)
  )
    return 'frozen-uninstall';
  if (/has no deployed releases/.test(messages) && !storedStatus)
    return 'frozen-uninstall';
  if (/another operation .* is in progress/.test(messages))
    return 'pending-lock';
  if (latestStatus?.startsWith('pending-') && isPastTimeout(release, now))
    return 'pending-lock';

  if (stalled?.reason === 'MissingRollbackTarget')
    return 'missing-rollback-target';
  if (
    stalled?.reason === 'RetriesExceeded' ||
    /retries exhausted/.test(messages)
  )
    return 'retries-exhausted';
  if (stalled) return 'failed';
  // Flux has released the lock itself, or has yet to look at a newer spec.
  const isSuperseded =
    ready?.reason === 'PendingRelease' ||
    trueCondition(release, 'Stalled') ||
    (ready?.observedGeneration !== undefined && isOutdated(release, ready));
  if (!ready || !isFailing || isSuperseded) return 'progressing';
  return failedState(release, ready);
}

/** Whether a release that Flux keeps retrying has failed more than in passing. */
export function keepsFailing(release: HelmRelease, now: number): boolean {
  return (
    failuresOf(release) > 1 ||
    (!retriesOnFailure(release, lastActionOf(release)) &&
      isPastTimeout(release, now))
  );
}
