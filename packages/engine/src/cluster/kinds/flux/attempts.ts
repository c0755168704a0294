import type { Condition } from '../../../model/ClusterObject';
import { conditionOf, isOutdated } from '../../../model/util/conditions';
import {
  earliest,
  isOlder,
  latest,
  MINUTE,
  parseDuration,
} from '../../../model/util/time';
import type { Kustomization } from './Kustomization';

const SUCCEEDED = 'ReconciliationSucceeded';
const DEFAULT_TIMEOUT = 10 * MINUTE;
/** Fetching, building and waiting for a free worker come on top of the timeout. */
const TIMEOUT_MARGIN = 5 * MINUTE;

export function isAttemptOverdue(
  kustomization: Kustomization,
  now: number,
): boolean {
  const { timeout, interval } = kustomization.spec;
  const limit = parseDuration(timeout ?? interval) ?? DEFAULT_TIMEOUT;
  const start = conditionOf(kustomization, 'Ready')?.lastTransitionTime;
  return isOlder(start, limit + TIMEOUT_MARGIN, now);
}

/** Flux is applying again, as it does at every interval, a spec and a revision that have succeeded. */
export function isRoutineAttempt(
  kustomization: Kustomization,
  now: number,
): boolean {
  const { lastAppliedRevision, lastAttemptedRevision, history } =
    kustomization.status;
  return (
    conditionOf(kustomization, 'Ready')?.status === 'Unknown' &&
    !isOutdated(kustomization) &&
    lastAppliedRevision !== undefined &&
    lastAppliedRevision === lastAttemptedRevision &&
    (history?.[0]?.lastReconciledStatus ?? SUCCEEDED) === SUCCEEDED &&
    !isAttemptOverdue(kustomization, now)
  );
}

/** How the last attempt failed, if it was at the revision that is being tried again. The history keeps no message. */
export function lastFailedAttemptOf({
  status,
}: Kustomization): Condition | undefined {
  const { lastReconciledStatus = SUCCEEDED, metadata } =
    status.history?.[0] ?? {};
  const { lastAttemptedRevision } = status;
  return lastReconciledStatus !== SUCCEEDED &&
    (metadata?.revision ?? lastAttemptedRevision) === lastAttemptedRevision
    ? { type: 'Last attempt', reason: lastReconciledStatus }
    : undefined;
}

/** When the attempts began to fail. A failure that comes back reuses its old entry, so the last success bounds it. */
export function startOfFailedAttempts({
  status: { history = [] },
}: Kustomization): string | undefined {
  const success = history.find(
    ({ lastReconciledStatus }) => lastReconciledStatus === SUCCEEDED,
  );
  const failures = success
    ? history.slice(0, history.indexOf(success))
    : history;
  const first = earliest(failures.map(entry => entry.firstReconciled));
  return first && latest([first, success?.lastReconciled]);
}
