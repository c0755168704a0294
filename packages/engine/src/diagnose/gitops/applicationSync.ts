import { deploysLocally } from '../../cluster/graph/inventoryOf';
import type { RuleContext } from '../../cluster/graph/RuleContext';
import { unwellAmong } from '../../cluster/health/unwellAmong';
import {
  type Application,
  hasFailedSync,
} from '../../cluster/kinds/argo/Application';
import { named, titled } from '../../cluster/kinds/named';
import type { Ref } from '../../model/Ref';
import { conditionOf } from '../../model/util/conditions';
import { ageOf, MINUTE } from '../../model/util/time';
import { excerpt, listed } from '../../model/util/wording';
import { conditionFacts, fact } from '../rule/evidence';
import type { Entries } from '../rule/FindingEntry';
import type { Explanation } from './Explanation';

export const applicationSyncEntries = {
  'application.sync-failed': {
    title: 'A sync failed',
    meaning:
      'The last sync failed, and either the Application is not in sync or a hook failed.',
    causes: ['The cluster refused an object.', 'A hook failed.'],
    fix: 'Correct what failed and sync again. Auto-sync does not try the same commit twice.',
  },
  'application.sync-stuck': {
    title: 'A sync does not finish',
    meaning:
      'A sync has run for 30 minutes, and what it waits for has no finding of its own.',
    causes: [
      'A hook does not end.',
      'An object of an earlier wave does not become healthy.',
      'It retries without limit.',
    ],
    fix: 'Repair what it waits for. If the fix is in Git, terminate the running sync.',
  },
  'application.awaiting-approval': {
    title: 'Pruning awaits approval',
    meaning: 'A sync has stopped at a deliberate gate. This is information.',
    causes: ['An object to be pruned has the sync option `Prune=confirm`.'],
    fix: 'Check what would be removed, then confirm in Argo CD.',
  },
  'application.out-of-sync': {
    title: 'Auto-sync does not bring it in sync',
    meaning:
      'It is out of sync with auto-sync on, and no sync has run for 15 minutes. If only pruning is left, this is information.',
    causes: [
      'A change in the cluster, with `selfHeal` off.',
      'A controller or webhook rewrites a field.',
      'A sync window is closed.',
    ],
    fix: 'Put the change into Git, list the field under `ignoreDifferences`, or sync by hand.',
  },
} satisfies Entries;
type Code = keyof typeof applicationSyncEntries;

/** A sync has no timeout of its own, and migrations take a while. */
const SYNC_LIMIT = 30 * MINUTE;
/** Longer than the longest pause between two attempts at self-healing. */
const DRIFT_GRACE = 15 * MINUTE;
const MAX_RESULTS = 5;

export function nameOf({ kind = 'object', name = '' }: Partial<Ref>): string {
  return named({ kind, name });
}

function liveObjects(
  application: Application,
  resources: Partial<Ref>[],
  { graph }: RuleContext,
) {
  if (!deploysLocally(graph, application)) return [];
  return resources.flatMap(
    ({ group = '', kind = '', namespace, name = '' }) =>
      graph.find({ group, kind, namespace, name }) ?? [],
  );
}

export function runningSync(
  application: Application,
  context: RuleContext,
): Explanation<Code> | undefined {
  const {
    phase,
    message = '',
    startedAt,
    syncResult,
  } = application.status.operationState ?? {};
  if (phase !== 'Running' && phase !== 'Terminating') return undefined;
  const shared = { evidence: fact('Sync', message), since: startedAt };
  if (/pruning confirmation/.test(message))
    return {
      ...shared,
      code: 'application.awaiting-approval',
      severity: 'info',
      summary: `${titled(application)} is awaiting approval before it prunes.`,
      advice:
        'Check what would be removed, then confirm the pruning in Argo CD.',
    };
  const hooks = (syncResult?.resources ?? []).filter(
    ({ hookPhase }) => hookPhase === 'Running',
  );
  const unwell = unwellAmong(
    [
      ...liveObjects(application, hooks, context),
      ...context.graph.targetsOf(application, 'manages'),
    ],
    context,
  );
  return {
    ...shared,
    code: 'application.sync-stuck',
    role: ageOf(startedAt, context.now) > SYNC_LIMIT ? 'symptom' : 'echo',
    ...(/deletion of/.test(message) ? { stops: 'both' } : {}),
    waitsOn: unwell,
    chain: unwell
      .filter(({ name }) => message.includes(`/${name}`))
      .slice(0, 1),
    summary: `The sync of ${named(application)} has not finished${
      message ? `: ${excerpt(message, 240)}` : ''
    }.`,
    advice:
      'Repair what it waits for. No newer commit is synced while it runs, so if the fix is in Git, terminate this sync in Argo CD.',
  };
}

export function failedSync(
  application: Application,
  context: RuleContext,
): Explanation<Code> | undefined {
  const error = conditionOf(application, 'SyncError');
  if (!error && !hasFailedSync(application)) return undefined;
  const { message, finishedAt, syncResult } =
    application.status.operationState ?? {};
  const failed = (syncResult?.resources ?? []).filter(
    ({ status, hookPhase = '' }) =>
      status === 'SyncFailed' || ['Failed', 'Error'].includes(hookPhase),
  );
  // An object that was refused is not explained by how its older version is doing.
  const ran = liveObjects(
    application,
    failed.filter(({ status }) => status !== 'SyncFailed'),
    context,
  );
  const why = failed[0]?.message ?? error?.message ?? message;
  const culprits = failed.map(result =>
    result.hookType
      ? `the ${result.hookType} hook ${nameOf(result)}`
      : nameOf(result),
  );
  return {
    code: 'application.sync-failed',
    waitsOn: ran,
    chain: liveObjects(application, failed.slice(0, 1), context),
    summary: `The sync of ${named(application)} failed${
      failed.length > 0 ? ` at ${listed(culprits)}` : ''
    }${why ? `: ${excerpt(why, 240)}` : ''}.`,
    evidence: [
      ...fact('Sync', message),
      ...conditionFacts(error),
      ...failed
        .slice(0, MAX_RESULTS)
        .flatMap(result =>
          fact(`${result.kind} ${result.name}`, result.message),
        ),
    ],
    advice:
      'Correct what failed, then sync again: auto-sync does not try the same commit twice. Avoid `Replace` and `Force` on anything that holds data.',
    since: finishedAt ?? error?.lastTransitionTime,
  };
}

export function lastingDrift(
  application: Application,
  context: RuleContext,
): Explanation<Code> | undefined {
  const { spec, status, creationTimestamp } = application;
  const automated = spec.syncPolicy?.automated;
  const lastSync = status.operationState?.finishedAt ?? creationTimestamp;
  if (
    !automated ||
    automated.enabled === false ||
    spec.operation ||
    status.sync?.status !== 'OutOfSync' ||
    ageOf(lastSync, context.now) <= DRIFT_GRACE
  )
    return undefined;
  const drifted = (status.resources ?? []).filter(
    resource => resource.status === 'OutOfSync',
  );
  const onlyLeftovers =
    drifted.length > 0 &&
    drifted.every(({ requiresPruning }) => requiresPruning);
  return {
    code: 'application.out-of-sync',
    severity: onlyLeftovers ? 'info' : 'warning',
    waitsOn: liveObjects(application, drifted, context).flatMap(object =>
      context.graph.sourcesOf(object, 'scales'),
    ),
    summary: `${titled(
      application,
    )} stays out of sync although auto-sync is on${
      drifted.length > 0 ? `, because of ${listed(drifted.map(nameOf))}` : ''
    }.`,
    evidence: fact('Self-heal', automated.selfHeal ? 'on' : 'off'),
    advice: onlyLeftovers
      ? 'These have left Git and were not pruned. Check that they hold no data, then sync with pruning.'
      : 'Look at the diff in Argo CD. Put a wanted change into Git, and list fields that a controller sets under `ignoreDifferences`. Without `selfHeal`, or outside a sync window, only a manual sync reverts it.',
  };
}
