import { setTimeout as sleep } from 'node:timers/promises';
import { assertSuccess } from './assertSuccess';
import type { ClusterConnection, ClusterRequest } from './ClusterConnection';
import { ClusterRequestError } from './ClusterRequestError';
import { ownTurn } from './ownTurn';
import { readText } from './readText';

const maxAttempts = 4;
const maxWaitMs = 10_000;
/** Takes about a millisecond to parse. */
const maxLengthWithoutTurn = 100_000;

/** @public */
export interface JsonRequest extends Omit<ClusterRequest, 'body' | 'stream'> {
  /** Sent as JSON. A patch also needs its `Content-Type` in `headers`. */
  body?: unknown;
}

/**
 * Gives the parsed answer, or throws a `ClusterRequestError`. A throttled read is tried again a few times;
 * a write never is.
 * @public
 */
export async function requestJson<T>(
  connection: ClusterConnection,
  request: JsonRequest,
): Promise<T> {
  const isRead = (request.method ?? 'GET') === 'GET';
  for (let attempt = 1; ; attempt++) {
    try {
      return await requestOnce<T>(connection, request);
    } catch (error) {
      if (!isRead || attempt === maxAttempts) throw error;
      if (!(error instanceof ClusterRequestError) || error.status !== 429) {
        throw error;
      }
      const waitMs = error.retryAfterMs ?? 1000;
      if (waitMs > maxWaitMs) throw error;
      // If the signal ends the wait, the next attempt reports the cancellation.
      await sleep(waitMs + Math.random() * 250, undefined, {
        signal: request.signal,
      }).catch(() => {});
    }
  }
}

async function requestOnce<T>(
  connection: ClusterConnection,
  { body, ...request }: JsonRequest,
): Promise<T> {
  const response = await connection.request(
    body === undefined
      ? request
      : {
          ...request,
          body: JSON.stringify(body),
          headers: { 'Content-Type': 'application/json', ...request.headers },
        },
  );
  await assertSuccess(response);
  const text = await readText(response.body);
  if (text.length > maxLengthWithoutTurn) await ownTurn();
  try {
    return JSON.parse(text);
  } catch {
    throw new ClusterRequestError('The answer is not JSON.');
  }
}
