import { MINUTE, parseDuration } from '../../../model/util/time';
import type { HelmRelease } from './HelmRelease';
import { type HistoryEntry, historyOf } from './releaseIdentityOf';

const DEFAULT_TIMEOUT = 5 * MINUTE;

export type ReleaseAction = 'install' | 'upgrade';

export function lastActionOf({ status }: HelmRelease): ReleaseAction {
  if (status.lastAttemptedReleaseAction)
    return status.lastAttemptedReleaseAction === 'upgrade'
      ? 'upgrade'
      : 'install';
  return status.upgradeFailures ? 'upgrade' : 'install';
}

export function failuresOf(release: HelmRelease): number {
  const { installFailures, upgradeFailures, failures = 0 } = release.status;
  return (
    (lastActionOf(release) === 'upgrade' ? upgradeFailures : installFailures) ??
    failures
  );
}

export function timeoutOf(release: HelmRelease): number {
  return (
    parseDuration(
      release.spec[lastActionOf(release)]?.timeout ?? release.spec.timeout,
    ) ?? DEFAULT_TIMEOUT
  );
}

/** With this strategy Flux tries for ever, and never remediates or stalls. */
export function retriesOnFailure(
  release: HelmRelease,
  action: ReleaseAction,
): boolean {
  return release.spec[action]?.strategy?.name === 'RetryOnFailure';
}

/** What Flux does after that action fails. A failed install is only ever uninstalled. */
export function remediationOf(
  release: HelmRelease,
  action: ReleaseAction,
): 'rollback' | 'uninstall' | 'none' {
  const {
    retries = 0,
    remediateLastFailure = false,
    strategy,
  } = release.spec[action]?.remediation ?? {};
  if (
    retriesOnFailure(release, action) ||
    (retries === 0 && !remediateLastFailure)
  )
    return 'none';
  return action === 'install' || strategy === 'uninstall'
    ? 'uninstall'
    : 'rollback';
}

/** The newest revision that Flux would accept as a target for a rollback. It looks only at the history. */
export function workingRevisionOf(
  release: HelmRelease,
): HistoryEntry | undefined {
  const ignoresTests =
    release.spec.upgrade?.remediation?.ignoreTestFailures ??
    release.spec.test?.ignoreFailures;
  return historyOf(release).find(
    ({ status, testHooks = {} }) =>
      (status === 'deployed' || status === 'superseded') &&
      (ignoresTests ||
        !Object.values(testHooks).some(({ phase }) => phase === 'Failed')),
  );
}
