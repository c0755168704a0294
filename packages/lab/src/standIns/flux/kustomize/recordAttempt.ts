import type { KubeObject } from '../../../kube/types';
import { messageOf } from '../../../util/messageOf';
import { sha256 } from '../../../util/sha256';
import { timestamp } from '../../../util/timestamp';
import { NotReadyError } from '../NotReadyError';
import type { Kustomization } from './types';

const historyLength = 5;

/** Runs `deploy`, and notes in `status.history` how it ended. A build that failed never gets here, and leaves no entry. */
export async function recordAttempt(
  { status }: Kustomization,
  { objects, revision }: { objects: KubeObject[]; revision: string },
  deploy: () => Promise<void>,
): Promise<void> {
  const began = Date.now();
  const failure = await deploy().then(
    () => undefined,
    error =>
      error instanceof NotReadyError
        ? error
        : new NotReadyError('ReconciliationFailed', messageOf(error)),
  );
  const digest = `sha256:${sha256(JSON.stringify(objects))}`;
  const outcome = failure?.reason ?? 'ReconciliationSucceeded';
  const history = status.history ?? [];
  const same = history.find(
    entry => entry.digest === digest && entry.lastReconciledStatus === outcome,
  );
  const latest = {
    digest,
    firstReconciled: same?.firstReconciled ?? timestamp(),
    lastReconciled: timestamp(),
    lastReconciledDuration: `${Date.now() - began}ms`,
    lastReconciledStatus: outcome,
    totalReconciliations: (same?.totalReconciliations ?? 0) + 1,
    metadata: { revision },
  };
  status.history = [latest, ...history.filter(entry => entry !== same)].slice(
    0,
    historyLength,
  );
  if (failure) throw failure;
}
