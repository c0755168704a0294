const backoff = { minTimeout: 200, maxTimeout: 10_000 };

/** Repeats a task, with growing delays, until it succeeds, `goOn` says no, or the signal fires. */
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
  const { default: pRetry } = await import('p-retry');
  // The library drops a result if the signal has fired meanwhile, but what was done has to be recorded.
  let finished: { result: T } | undefined;
  try {
    return await pRetry(
      async () => {
        finished = { result: await task() };
        return finished.result;
      },
      {
        ...backoff,
        retries: Infinity,
        signal,
        shouldRetry: ({ error, attemptNumber }) =>
          !signal.aborted && goOn(error, attemptNumber),
      },
    );
  } catch (error) {
    if (finished) return finished.result;
    signal.throwIfAborted();
    throw error;
  }
}
