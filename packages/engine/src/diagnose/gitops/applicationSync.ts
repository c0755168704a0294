import type { RuleContext } from '../../cluster/graph/RuleContext';
import { openFailureOf } from '../../cluster/health/gitops/openFailureOf';
import { ifUnattended } from '../../cluster/health/gitops/outageOf';
import { unwellAmong } from '../../cluster/health/unwellAmong';
import {
  type Application,
  isSyncRunning,
} from '../../cluster/kinds/argo/Application';
import { named, titled } from '../../cluster/kinds/named';
import type { Ref } from '../../model/Ref';
import { conditionOf } from '../../model/util/conditions';
import { isOlder, MINUTE } from '../../model/util/time';
import { excerpt, listed, sentences } from '../../model/util/wording';
import { changeBehind } from '../impact/changeBehind';
import { applyRefusalIn, ledBy } from '../refusals/applyRefusalIn';
import { conditionFacts, fact } from '../rule/evidence';
import type { Entries } from '../rule/FindingEntry';
import type { Explanation } from './Explanation';
import { offerReconcile } from './offerReconcile';
import { steadyCondition, steadyText } from './steadyWording';

export const applicationSyncEntries = {
  'application.sync-failed': {
    title: 'A sync failed',
    meaning:
      'The last sync failed, and either the Application is not in sync or a hook failed. While Argo CD is still retrying, this is reported from the third retry, after 2 minutes, or as soon as a hook has failed.',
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
    ],
    fix: 'Repair what it waits for. If the fix is in Git, terminate the running sync.',
  },
  'application.awaiting-approval': {
    title: 'Pruning awaits approval',
    meaning: 'A sync has stopped at a deliberate gate. This is information.',
    causes: ['An object to be pruned has the sync option `Prune=confirm`.'],
    fix: 'Check what would be removed, then confirm in Argo CD.',
  },
} satisfies Entries;
type Code = keyof typeof applicationSyncEntries;

/** A sync has no timeout of its own, and migrations take a while. */
const SYNC_LIMIT = 30 * MINUTE;
const MAX_RESULTS = 5;

export function nameOf({ kind = 'object', name = '' }: Partial<Ref>): string {
  return named({ kind, name });
}

export function liveObjects(
  application: Application,
  resources: Partial<Ref>[],
  { graph }: RuleContext,
) {
  const destination = graph.destinationOf(application);
  return resources.flatMap(
    ({ group = '', kind = '', namespace, name = '' }) =>
      destination?.find({ group, kind, namespace, name }) ?? [],
  );
}

export function runningSync(
  application: Application,
  context: RuleContext,
): Explanation<Code> | undefined {
  if (!isSyncRunning(application)) return undefined;
  const { operationState = {} } = application.status;
  const { startedAt, syncResult } = operationState;
  const message = steadyText(operationState.message) ?? '';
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
    role: isOlder(startedAt, SYNC_LIMIT, context.now) ? 'symptom' : 'echo',
    ...(/deletion of/.test(message) ? { stops: 'both' } : {}),
    waitsOn: [...unwell, ...ifUnattended(application, context)],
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
  const failure = openFailureOf(application, context);
  if (!failure) return undefined;
  const { statedBy, since, wasRetried } = failure;
  const error = conditionOf(statedBy, 'SyncError');
  const { operationState = {} } = statedBy.status;
  const message = steadyText(operationState.message);
  const failed = (operationState.syncResult?.resources ?? [])
    .filter(
      ({ status, hookPhase = '' }) =>
        status === 'SyncFailed' || ['Failed', 'Error'].includes(hookPhase),
    )
    .map(result => ({ ...result, message: steadyText(result.message) }));
  // An object that was refused is not explained by how its older version is doing.
  const ran = liveObjects(
    application,
    failed.filter(({ status }) => status !== 'SyncFailed'),
    context,
  );
  const why = failed[0]?.message ?? steadyText(error?.message) ?? message;
  const refusal = applyRefusalIn(context.graph, application, {
    message: why ?? '',
    namespace: failed[0]?.namespace,
  });
  const isRetrying = isSyncRunning(statedBy);
  const culprits = failed.map(result =>
    result.hookType
      ? `the ${result.hookType} hook ${nameOf(result)}`
      : nameOf(result),
  );
  return {
    code: 'application.sync-failed',
    // Each retry replaces the hook, and would end a finding about that.
    role:
      wasRetried && failed.some(({ hookType }) => hookType)
        ? 'lasting'
        : 'symptom',
    waitsOn: ran,
    chain: liveObjects(application, failed.slice(0, 1), context),
    ...(refusal && refusal.chain.length > 0 && ledBy(refusal)),
    summary: refusal
      ? `The sync of ${named(application)} failed: ${refusal.clause}.`
      : `The sync of ${named(application)} failed${
          failed.length > 0 ? ` at ${listed(culprits)}` : ''
        }${why ? `: ${excerpt(why, 240)}` : ''}.`,
    evidence: [
      ...fact('Sync', message),
      ...conditionFacts(error && steadyCondition(error)),
      ...failed
        .slice(0, MAX_RESULTS)
        .flatMap(result =>
          fact(`${result.kind} ${result.name}`, result.message),
        ),
      ...(changeBehind(application, context).evidence ?? []),
    ],
    actions: offerReconcile(application, !refusal?.isFinal),
    advice: sentences(
      refusal?.advice ?? 'Correct what failed.',
      isRetrying
        ? 'Argo CD is retrying the same commit, so if the fix is in Git, terminate this sync.'
        : 'Then sync again: auto-sync does not try the same commit twice.',
      'Avoid `Replace` and `Force` on anything that holds data.',
    ),
    since,
  };
}
