import type { Condition } from '../../../model/ClusterObject';
import { earliest, latest } from '../../../model/util/time';
import type { Kustomization } from './Kustomization';

const SUCCEEDED = 'ReconciliationSucceeded';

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
