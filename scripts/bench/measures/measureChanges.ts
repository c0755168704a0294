import { setTimeout as sleep } from 'node:timers/promises';
import type { Bench, Row } from '../Bench';
import { median, millis, percentile, seconds } from '../figures';
import { firstPodOf, jobOf } from '../fleet/manifests';
import { type Component, componentsUpTo, isBroken } from '../fleet/naming';
import { podStatus } from '../fleet/statuses';
import type { FleetApp } from '../startFleetApp';
import { stallRow } from './stallRow';

const CHANGES_PER_SECOND = 50;
const FAILURES = 60;
/** No multiple of an interval of the scanner, so that failures fall on every part of its cycle. */
const FAILURE_EVERY_MS = 430;
const POLL_MS = 50;
const GIVE_UP_MS = 120_000;

/** Leaves failed Jobs in the lab. */
export async function measureChanges(
  bench: Bench,
  app: FleetApp,
): Promise<Row[]> {
  const well = componentsUpTo(bench.components).filter(one => !isBroken(one));
  const victims = well.slice(0, FAILURES);
  const start = Date.now();
  const done = new AbortController();
  const [changes, delays] = await Promise.all([
    churn(bench, well, done.signal),
    Promise.all(
      victims.map(async (victim, index) => {
        await sleep(2000 + index * FAILURE_EVERY_MS);
        return timeFailure(bench, app, victim);
      }),
    ).finally(() => done.abort()),
  ]);
  const rate = Math.round((changes * 1000) / (Date.now() - start));
  const p95 = percentile(delays, 95);
  const stallMs = app.probe.longestStallMs(start);
  return [
    {
      measure: 'From a terminal change to the API',
      target: `2 s at the 95th percentile, while ${CHANGES_PER_SECOND} objects change a second`,
      result: `${seconds(p95)} (median ${seconds(median(delays))}, ${
        delays.length
      } failures, ${rate} changes a second)`,
      met: p95 <= 2000 && rate >= CHANGES_PER_SECOND,
    },
    stallRow('under those changes', millis(stallMs), stallMs),
  ];
}

/** Restarts containers at a fixed rate, however slowly the cluster answers. Gives how many. */
async function churn({ lab }: Bench, among: Component[], stop: AbortSignal) {
  const start = Date.now();
  const writes: Promise<unknown>[] = [];
  while (!stop.aborted) {
    const component = among[writes.length % among.length];
    const status = podStatus(component, 'running', new Date().toISOString());
    writes.push(lab.client.patch(firstPodOf(component), { status }, 'status'));
    const dueAt = start + (writes.length * 1000) / CHANGES_PER_SECOND;
    await sleep(Math.max(0, dueAt - Date.now()));
  }
  return (await Promise.all(writes)).length;
}

/** From just before a Job is marked as failed, until the API has answered with its finding. */
async function timeFailure(
  { lab }: Bench,
  { database, guest }: FleetApp,
  victim: Component,
): Promise<number> {
  const { status, ...job } = jobOf(victim, 'report', 'failed');
  const created = await lab.client.create(job);
  const start = Date.now();
  await lab.client.saveStatus({ ...created, status });

  // Polling the API this closely would itself be most of the backend's load.
  const degraded = {
    entity_ref: `component:default/${victim.name}`,
    health: 'degraded',
  };
  while (Date.now() - start < GIVE_UP_MS) {
    await sleep(POLL_MS);
    if (!(await database.count('reports', degraded))) continue;
    const { findings } = await guest.healthOf(victim.name);
    const chains = findings.flatMap(({ chain }) => chain);
    if (chains.some(({ name }) => name === job.metadata.name))
      return Date.now() - start;
  }
  throw new Error(`The failure of ${job.metadata.name} was never reported`);
}
