// Loaded into each measured process. It notes the requests that go to the cluster, and the stalls of the event loop.
import { subscribe } from 'node:diagnostics_channel';
import { appendFileSync } from 'node:fs';
import type { ClientRequest } from 'node:http';
import { isMainThread } from 'node:worker_threads';
import type { ProbeEntry } from './ProbeLog';

const TICK_MS = 5;
const NOTED_STALL_MS = 15;
const { BENCH_PROBE_LOG: log, BENCH_CLUSTER_HOST: cluster } = process.env;

if (log && isMainThread) {
  const note = (entry: Omit<ProbeEntry, 'at'>) =>
    appendFileSync(log, `${JSON.stringify({ at: Date.now(), ...entry })}\n`);

  subscribe('http.client.request.start', message => {
    const { request } = message as { request: ClientRequest };
    if (request.getHeader('host') === cluster) note({ path: request.path });
  });
  subscribe('undici:request:create', message => {
    const { request } = message as {
      request: { origin: string; path: string };
    };
    if (new URL(request.origin).host === cluster) note({ path: request.path });
  });

  let last = performance.now();
  setInterval(() => {
    const stallMs = performance.now() - last;
    if (stallMs >= NOTED_STALL_MS) note({ stallMs });
    last = performance.now();
  }, TICK_MS).unref();
}
