import type { Requeue } from '../runtime/runController';
import { idOf } from './conventions';
import { setCondition } from './setCondition';
import type { Member, Pass } from './types';

const defaultRetry = { limit: 5 };

/** Starts the sync that the Application's policy calls for, or says how long self-heal still backs off. */
export function autoSync({ app, settings }: Pass, members: Member[]): Requeue {
  const { automated, retry = defaultRetry } = app.spec.syncPolicy ?? {};
  const { sync, operationState: last } = app.status;
  const outOfSync = members.filter(one => !one.isSynced && !one.isBystander);
  const refuse = (message?: string) => {
    setCondition(app, 'SyncError', message);
    return undefined;
  };
  if (
    !automated ||
    automated.enabled === false ||
    app.operation ||
    app.metadata.deletionTimestamp ||
    sync?.status !== 'OutOfSync' ||
    !outOfSync.some(({ desired }) => desired || automated.prune)
  )
    return refuse();

  const { revision } = sync;
  const hasTried =
    !!last &&
    last.syncResult?.revision === revision &&
    last.syncResult?.source?.path === app.spec.source?.path;
  const heals = last?.operation.sync?.autoHealAttemptsCount ?? 0;
  if (hasTried) {
    if (last.phase !== 'Succeeded')
      return refuse(
        `Failed last sync attempt to [${revision}]: ${last.message}`,
      );
    if (!automated.selfHeal) return refuse();
    const { firstMs, factor, longestMs } = settings.selfHeal;
    const delay = heals && Math.min(firstMs * factor ** (heals - 1), longestMs);
    const remaining = Date.parse(last.finishedAt ?? '') + delay - Date.now();
    if (remaining > 0) {
      setCondition(app, 'SyncError');
      return remaining;
    }
  }
  if (!automated.allowEmpty && !members.some(({ desired }) => desired))
    return refuse(
      `Skipping sync attempt to [${revision}]: auto-sync will wipe out all resources`,
    );

  delete app.status.operationState;
  app.operation = {
    initiatedBy: { automated: true },
    retry,
    sync: {
      revision,
      prune: automated.prune,
      ...(hasTried && {
        autoHealAttemptsCount: heals + 1,
        resources: outOfSync.map(({ object }) => {
          const { group, kind, name } = idOf(object);
          return { group, kind, name };
        }),
      }),
    },
  };
  return refuse();
}
