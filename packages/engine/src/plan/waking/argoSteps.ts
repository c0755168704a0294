import {
  Application,
  syncsAutomatically,
} from '../../cluster/kinds/argo/Application';
import { SYNC_REQUEST } from '../../cluster/kinds/argo/withSyncFacts';
import { named } from '../../cluster/kinds/named';
import type { PatchOperation } from '../../model/PatchOperation';
import { toRef } from '../../model/Ref';
import { cannotRenderGit } from '../component/argoParents';
import { Draft, type DraftPatch, type DraftStep } from '../draft/Draft';
import { setAnnotations, testIdentity } from '../draft/jsonPatch';
import type { WaitStep } from '../draft/Plan';

export const ARGO_REFRESH = 'argocd.argoproj.io/refresh';

const REFRESH_SECONDS = 10 * 60;

/** A sync has no timeout of its own, and hooks take a while. */
const SYNC_SECONDS = 60 * 60;

/** Tells an Application's last sync from any later one. */
export function lastSyncOf({ status }: Application): string {
  const { startedAt = '', request = '' } = status.operationState ?? {};
  return `${startedAt} ${request}`;
}

/** Asks Argo CD to fetch and compare, in one patch with `changes`, and waits until it has. */
export function refreshSteps(
  application: Application,
  why: string,
  changes: PatchOperation[] = [],
): DraftStep[] {
  const ref = toRef(application);
  // Argo CD caches an error, and only a hard refresh gets past that.
  const kind = cannotRenderGit(application) ? 'hard' : 'normal';
  return [
    {
      verb: 'patch',
      purpose: 'wake',
      ref,
      why,
      patch: [
        testIdentity(application),
        ...changes,
        ...setAnnotations({ [ARGO_REFRESH]: kind }),
      ],
    },
    {
      verb: 'wait',
      ref,
      why: `Wait until Argo CD has compared ${named(
        application,
      )} with its source.`,
      until: { type: 'refreshed' },
      timeoutSeconds: REFRESH_SECONDS,
      reserves: true,
    },
  ];
}

export function prunesInSync(application: Application): boolean {
  return (
    syncsAutomatically(application) &&
    Boolean(application.spec.syncPolicy?.automated?.prune)
  );
}

export function syncStep(draft: Draft, application: Application): DraftPatch {
  const prune = prunesInSync(application);
  const { syncOptions } = application.spec.syncPolicy ?? {};
  return {
    verb: 'patch',
    purpose: 'wake',
    ref: toRef(application),
    why: `Sync ${named(application)}, ${
      prune ? 'and prune, as its automatic sync does' : 'without pruning'
    }. This is left out if Argo CD has begun a sync by itself.`,
    lastSync: lastSyncOf(application),
    patch: [
      testIdentity(application),
      { op: 'test', path: '/operation', value: null },
      {
        op: 'add',
        path: '/operation',
        value: {
          initiatedBy: { username: 'reconciliation-health' },
          info: [
            {
              name: SYNC_REQUEST,
              value: new Date(draft.context.now).toISOString(),
            },
          ],
          // A sync goes by its own options, and not by the Application's.
          sync: { prune, ...(syncOptions && { syncOptions }) },
        },
      },
      // Argo CD merges a new state into the old one, which would leave the last sync's choice of objects in force.
      { op: 'add', path: '/status/operationState', value: null },
    ],
  };
}

export function waitForSync(
  application: Application,
  { ifDue = false } = {},
): WaitStep {
  return {
    verb: 'wait',
    ref: toRef(application),
    why: ifDue
      ? 'Wait for the sync that follows, if one is due.'
      : 'Wait until the sync has ended.',
    until: {
      type: 'synced',
      lastSync: lastSyncOf(application),
      ...(ifDue && { ifDue }),
    },
    timeoutSeconds: SYNC_SECONDS,
    reserves: true,
  };
}
