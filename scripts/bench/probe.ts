// Loaded into each thread of each measured process. It notes the requests that go to the cluster and, on the main thread,
// the stalls of the event loop and the whole process's use of the processor.
import { subscribe } from 'node:diagnostics_channel';
import { appendFileSync } from 'node:fs';
import type { ClientRequest } from 'node:http';
import { BroadcastChannel, isMainThread } from 'node:worker_threads';
import type { ProbeEntry } from './ProbeLog';

const TICK_MS = 5;
const NOTED_STALL_MS = 15;
const CPU_EVERY_MS = 500;
const { BENCH_PROBE_LOG: log, BENCH_CLUSTER_HOST: cluster } = process.env;

export function note(entry: Omit<ProbeEntry, 'at'>): void {
  if (log)
    appendFileSync(log, `${JSON.stringify({ at: Date.now(), ...entry })}\n`);
}

/** Each thread answers a message on the channel `weigh` with what its heap holds after a collection. */
export function heapOfThisThread(): number {
  if (!globalThis.gc) throw new Error('Node needs --expose-gc');
  globalThis.gc();
  return process.memoryUsage().heapUsed;
}

subscribe('http.client.request.start', message => {
  const { request } = message as { request: ClientRequest };
  if (request.getHeader('host') === cluster) note({ path: request.path });
});
subscribe('undici:request:create', message => {
  const { request } = message as { request: { origin: string; path: string } };
  if (new URL(request.origin).host === cluster) note({ path: request.path });
});

if (isMainThread) {
  let last = performance.now();
  setInterval(() => {
    const stallMs = performance.now() - last;
    if (stallMs >= NOTED_STALL_MS) note({ stallMs });
    last = performance.now();
  }, TICK_MS).unref();
  setInterval(() => {
    const { user, system } = process.cpuUsage();
    note({ cpuMs: (user + system) / 1000 });
  }, CPU_EVERY_MS).unref();
} else {
  const channel = new BroadcastChannel('weigh');
  channel.onmessage = () => channel.postMessage(heapOfThisThread());
  channel.unref();
}
