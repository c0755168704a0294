import { setImmediate } from 'node:timers/promises';
import type { MemoryCluster } from './MemoryCluster';

const SHORTEST_TICK_MS = 500;

export function sleep(
  millis = 0,
  value?: unknown,
  { signal }: { signal?: AbortSignal } = {},
) {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const abort = () => reject(signal?.reason);
    signal?.addEventListener('abort', abort, { once: true });
    setTimeout(() => {
      signal?.removeEventListener('abort', abort);
      resolve(value);
    }, millis);
  });
}

/** Jest's fake timers leave `node:timers/promises` alone, so its sleep is put on them here. */
export function useVirtualTime() {
  beforeAll(() => {
    jest.useFakeTimers({
      now: Date.parse('2030-03-05T12:00:00Z'),
      doNotFake: ['nextTick', 'queueMicrotask', 'setImmediate'],
    });
    jest
      .spyOn(require('node:timers/promises'), 'setTimeout')
      .mockImplementation(sleep as any);
  });
  afterAll(() => {
    jest.restoreAllMocks();
    jest.useRealTimers();
  });
}

/** The longer nothing has changed, the longer the stride, so that a day's wait takes a few dozen. */
function stride(cluster: MemoryCluster, quietSince: number) {
  const quietMs = Date.now() - Math.max(quietSince, cluster.changedAt);
  const millis = Math.min(
    Math.max(quietMs / 3, SHORTEST_TICK_MS),
    cluster.dueAt - Date.now(),
  );
  jest.advanceTimersByTime(Math.max(Math.ceil(millis), 1));
  cluster.settle();
}

/** Moves the clock on, and then lets all code run until it sleeps again. */
export async function tick(cluster: MemoryCluster, quietSince: number) {
  stride(cluster, quietSince);
  await setImmediate();
}

/** Time in which only the cluster's own controllers act. */
export function letPass(cluster: MemoryCluster, seconds = 60) {
  const end = Date.now() + seconds * 1000;
  for (cluster.settle(); Date.now() < end; cluster.settle())
    jest.advanceTimersByTime(Math.min(cluster.dueAt, end) - Date.now());
}
