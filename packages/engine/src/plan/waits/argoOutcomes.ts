import { commitOf, namedCommit } from '../../cluster/changes/commitOf';
import {
  Application,
  isFrozen,
  isSyncRunning,
  syncsAutomatically,
} from '../../cluster/kinds/argo/Application';
import { named, titled } from '../../cluster/kinds/named';
import type { ClusterObject, Condition } from '../../model/ClusterObject';
import { conditionOf } from '../../model/util/conditions';
import { code, excerpt, listed, sentences } from '../../model/util/wording';
import type { PatchStep, WaitCondition, WaitOutcome } from '../draft/Plan';
import { ARGO_REFRESH, lastSyncOf, prunesInSync } from '../waking/argoSteps';
import { done, failed, waiting } from './outcomes';

function errorOf({ status }: Application): Condition | undefined {
  return status.conditions?.find(({ type = '' }) =>
    /^(?:Comparison|InvalidSpec|Unknown)Error$/.test(type),
  );
}

export function refreshOutcome(application: Application): WaitOutcome {
  if (isFrozen(application))
    return failed(
      `Something has marked ${named(application)} with ${code(
        'skip-reconcile',
      )}.`,
    );
  if (application.annotations[ARGO_REFRESH])
    return waiting('Argo CD has not handled the request yet.');
  const error = errorOf(application);
  return error
    ? failed(
        `Argo CD cannot compare ${named(
          application,
        )} with its source: ${excerpt(
          error.message ?? 'it gives no reason',
          300,
        )}.`,
      )
    : done(
        `${titled(application)} is ${
          application.status.sync?.status === 'Synced'
            ? 'in sync'
            : 'out of sync'
        }.`,
      );
}

function hasSyncedSince(application: Application, lastSync: string): boolean {
  return (
    Boolean(application.spec.operation) ||
    (application.status.operationState !== undefined &&
      lastSyncOf(application) !== lastSync)
  );
}

/**
 * Whether a step that starts a sync would only start a second one. `found` holds what exists under its name.
 * @public
 */
export function isSyncNeedless(
  { lastSync }: PatchStep,
  found: readonly ClusterObject[],
): boolean {
  return (
    lastSync !== undefined &&
    found
      .filter(Application.is)
      .some(application => hasSyncedSince(application, lastSync))
  );
}

function withoutSync(application: Application): WaitOutcome {
  const { spec, status } = application;
  if (status.sync?.status === 'Synced')
    return done(`${titled(application)} is resumed, and in sync.`);
  // Self-healing backs off, for up to five minutes.
  const heals =
    syncsAutomatically(application) &&
    spec.syncPolicy?.automated?.selfHeal &&
    !conditionOf(application, 'SyncError');
  const hasWork = status.resources?.some(
    one =>
      one.status === 'OutOfSync' &&
      (!one.requiresPruning || prunesInSync(application)),
  );
  return heals && hasWork
    ? waiting('Argo CD has not begun the sync yet.')
    : done(
        `${titled(
          application,
        )} is resumed. It is out of sync, and Argo CD will not sync it by itself.`,
      );
}

export function syncOutcome(
  application: Application,
  { lastSync, ifDue }: Extract<WaitCondition, { type: 'synced' }>,
): WaitOutcome {
  if (!hasSyncedSince(application, lastSync))
    return ifDue
      ? withoutSync(application)
      : waiting('Argo CD has not begun the sync yet.');
  const { phase, message, syncResult } =
    application.status.operationState ?? {};
  const words = message ? `: ${excerpt(message, 300)}` : '';
  if (application.spec.operation || isSyncRunning(application))
    return waiting(`${titled(application)} is syncing${words}.`);
  if (phase !== 'Succeeded')
    return failed(`The sync of ${named(application)} failed${words}.`);

  const commit = commitOf(
    syncResult?.revision ?? syncResult?.revisions?.[0],
    undefined,
  );
  const having = (status: string) =>
    listed(
      (syncResult?.resources ?? [])
        .filter(one => one.status === status)
        .map(({ kind = '', name = '' }) => named({ kind, name })),
    );
  const [pruned, left] = [having('Pruned'), having('PruneSkipped')];
  return done(
    sentences(
      `${titled(application)} has synced${
        commit ? ` ${namedCommit(commit)}` : ''
      }.`,
      pruned && `It pruned ${pruned}.`,
      left && `It did not prune ${left}.`,
    ),
  );
}
