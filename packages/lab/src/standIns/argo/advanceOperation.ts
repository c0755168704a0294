import { parseDuration } from '../../util/parseDuration';
import { timestamp } from '../../util/timestamp';
import type { Requeue } from '../runtime/runController';
import type { Repository } from './Repository';
import { type Progress, SyncAttempt } from './SyncAttempt';
import { syncTasks } from './syncTasks';
import type { Operation, OperationState, Pass, Retry } from './types';

/** Takes the Application's operation one step on. A failed attempt stays `Running` while it has retries left. */
export async function advanceOperation(
  pass: Pass,
  operation: Operation,
  repository: Repository,
): Promise<{ state: OperationState; requeue?: Requeue }> {
  const last = pass.app.status.operationState;
  const state: OperationState =
    last && !isOver(last)
      ? structuredClone(last)
      : { operation, phase: 'Running', message: '', startedAt: timestamp() };
  const { retry = {} } = operation;
  const { retryCount = 0 } = state;
  const isTerminating = state.phase === 'Terminating';
  if (state.finishedAt && !isTerminating) {
    const requeue =
      Date.parse(state.finishedAt) + delayOf(retry, retryCount) - Date.now();
    if (requeue > 0) return { state, requeue };
    delete state.finishedAt;
    delete state.syncResult;
  }

  Object.assign(state, await attempt(pass, state, repository));
  if (!isOver(state)) return { state };
  state.finishedAt = timestamp();
  if (state.phase === 'Succeeded') return { state };
  const { limit = 0 } = retry;
  if (!isTerminating && (limit < 0 || retryCount < limit)) {
    const at = new Date(Date.now() + delayOf(retry, retryCount))
      .toLocaleTimeString('en-US', { timeStyle: 'short', timeZone: 'UTC' })
      .replace(/\s/, '');
    state.phase = 'Running';
    state.retryCount = retryCount + 1;
    state.message += `. Retrying attempt #${state.retryCount} at ${at}.`;
  } else if (retryCount > 0) state.message += ` (retried ${retryCount} times).`;
  return { state };
}

export function isOver({ phase }: OperationState): boolean {
  return phase !== 'Running' && phase !== 'Terminating';
}

async function attempt(
  pass: Pass,
  state: OperationState,
  repository: Repository,
): Promise<Progress> {
  // A sync stays on the revision that it began with.
  const { revision, objects, error } = repository.render(pass.app, {
    revision: state.syncResult?.revision ?? state.operation.sync?.revision,
  });
  if (!objects)
    return { phase: 'Failed', message: `ComparisonError: ${error}` };
  const resources = state.syncResult?.resources ?? [];
  state.syncResult = { revision, source: pass.app.spec.source, resources };
  const tasks = await syncTasks(pass, objects);
  const sync = new SyncAttempt(pass, tasks, resources, state.startedAt);
  return state.phase === 'Terminating' ? sync.terminate() : sync.advance();
}

function delayOf({ backoff = {} }: Retry, retryCount: number): number {
  const { duration = '5s', factor = 2, maxDuration = '3m' } = backoff;
  const milliseconds = (text: string) =>
    parseDuration(/^\d+$/.test(text) ? `${text}s` : text);
  return Math.min(
    milliseconds(duration) * factor ** retryCount,
    milliseconds(maxDuration),
  );
}
