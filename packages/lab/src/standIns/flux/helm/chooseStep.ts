import type { HelmRelease, ReleaseAction, Snapshot } from './types';

export type Step =
  | { action: ReleaseAction | 'unlock' | 'uninstall' | 'none' }
  /** Someone else changed the release: forget the history, then upgrade. */
  | { action: 'adopt' }
  | { action: 'rollback'; to: Snapshot }
  | {
      action: 'stall';
      reason: 'RetriesExceeded' | 'MissingRollbackTarget';
      message: string;
    };

export interface Situation {
  /** Helm's storage, latest first. */
  stored: Snapshot[];
  wanted: { chartVersion: string; configDigest: string };
  isForced: boolean;
}

export function retriesOnFailure(
  { spec }: HelmRelease,
  action: ReleaseAction,
): boolean {
  return spec[action]?.strategy?.name === 'RetryOnFailure';
}

export function failuresOf(
  { status }: HelmRelease,
  action: ReleaseAction,
): number {
  return status[`${action}Failures`] ?? 0;
}

export function isExhausted(
  release: HelmRelease,
  action: ReleaseAction,
): boolean {
  const retries = release.spec[action]?.remediation?.retries ?? 0;
  return (
    !retriesOnFailure(release, action) &&
    retries >= 0 &&
    failuresOf(release, action) > retries
  );
}

export function retriesExceeded(
  release: HelmRelease,
  action: ReleaseAction,
): Step {
  const message = `Failed to ${action} after ${failuresOf(
    release,
    action,
  )} attempt(s)`;
  return { action: 'stall', reason: 'RetriesExceeded', message };
}

export function isGood({ status }: Snapshot): boolean {
  return status === 'deployed' || status === 'superseded';
}

/** helm-controller's decision: what to do next, given the object's status and Helm's storage. */
export function chooseStep(release: HelmRelease, situation: Situation): Step {
  const { stored, wanted, isForced } = situation;
  const [latest] = stored;
  const unlessExhausted = (action: ReleaseAction): Step =>
    isExhausted(release, action) && !isForced
      ? retriesExceeded(release, action)
      : { action };

  if (!latest || latest.status === 'uninstalled')
    return unlessExhausted('install');
  if (latest.status.startsWith('pending-')) return { action: 'unlock' };
  if (latest.digest !== release.status.history?.[0]?.digest)
    return { action: 'adopt' };
  if (latest.status === 'failed') return afterFailure(release, situation);
  if (
    latest.chartVersion !== wanted.chartVersion ||
    latest.configDigest !== wanted.configDigest
  ) {
    return unlessExhausted('upgrade');
  }
  return { action: isForced ? 'upgrade' : 'none' };
}

function afterFailure(
  release: HelmRelease,
  { stored, isForced }: Situation,
): Step {
  const { lastAttemptedReleaseAction: action, history = [] } = release.status;
  if (
    !action ||
    isForced ||
    failuresOf(release, action) === 0 ||
    retriesOnFailure(release, action)
  ) {
    return { action: 'upgrade' };
  }
  const {
    retries = 0,
    strategy,
    remediateLastFailure,
  } = release.spec[action]?.remediation ?? {};
  if (
    isExhausted(release, action) &&
    !(remediateLastFailure ?? (action === 'upgrade' && retries > 0))
  ) {
    return retriesExceeded(release, action);
  }
  if (action === 'install' || strategy === 'uninstall')
    return { action: 'uninstall' };

  // Only the history is searched, even if Helm's storage holds a good revision.
  const to = history.slice(1).find(isGood);
  if (!to) {
    const message =
      'Failed to perform remediation: missing target release for rollback: cannot remediate failed release';
    return { action: 'stall', reason: 'MissingRollbackTarget', message };
  }
  return stored.some(({ digest }) => digest === to.digest)
    ? { action: 'rollback', to }
    : { action: 'upgrade' };
}
