import { once } from 'node:events';
import pRetry from 'p-retry';

const backoff = {
  forever: true,
  minTimeout: 200,
  maxTimeout: 10_000,
  unref: true,
};

/**
 * Repeats a task, with growing delays, until it succeeds or `goOn` says no. The signal ends a delay at once, but lets
 * an attempt finish, since what was done has to be recorded.
 */
export async function persist<T>(
  task: () => Promise<T>,
  {
    signal,
    goOn,
  }: {
    signal: AbortSignal;
    goOn(error: Error, attempt: number): boolean | Promise<boolean>;
  },
): Promise<T> {
  signal.throwIfAborted();
  let attempt!: Promise<T>;
  const ended = new AbortController();
  const repeated = pRetry(
    () => {
      signal.throwIfAborted();
      attempt = task();
      return attempt;
    },
    {
      ...backoff,
      async onFailedAttempt(error) {
        if (signal.aborted || !(await goOn(error, error.attemptNumber)))
          throw error;
      },
    },
  );
  try {
    return await Promise.race([
      repeated,
      once(signal, 'abort', { signal: ended.signal }).then(() => attempt),
    ]);
  } catch (error) {
    signal.throwIfAborted();
    throw error;
  } finally {
    ended.abort();
  }
}
