import { setImmediate } from 'node:timers/promises';

const SLICE_MS = 10;

/** Await it between the steps of long work: the rest of Backstage shares this event loop. */
export type Pacer = () => Promise<void>;

export function createPacer(...signals: AbortSignal[]): Pacer {
  let sliceStart = performance.now();
  return async () => {
    if (performance.now() - sliceStart >= SLICE_MS) {
      await setImmediate();
      sliceStart = performance.now();
    }
    for (const signal of signals) signal.throwIfAborted();
  };
}

export async function runPaced<T>(
  steps: Generator<void, T>,
  pace: Pacer,
): Promise<T> {
  let step = steps.next();
  while (!step.done) {
    await pace();
    step = steps.next();
  }
  return step.value;
}
