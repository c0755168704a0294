import { setTimeout as sleep } from 'node:timers/promises';
import type { Bench, Row } from '../Bench';
import { median, millis, percentile, seconds } from '../figures';
import { atRate, restartsAmong } from '../fleet/atRate';
import { jobOf } from '../fleet/manifests';
import { type Component, componentsUpTo, isBroken } from '../fleet/naming';
import type { FleetApp } from '../startFleetApp';
import { stallRow } from './stallRow';

const CHANGES_PER_SECOND = 50;
const FAILURES = 60;
/** No multiple of an interval of the scanner, so that failures fall on every part of its cycle. */
const FAILURE_EVERY_MS = 430;
const POLL_MS = 25;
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
  const [rate, delays] = await Promise.all([
    atRate(CHANGES_PER_SECOND, done.signal, restartsAmong(bench, well)),
    Promise.all(
      victims.map(async (victim, index) => {
        await sleep(2000 + index * FAILURE_EVERY_MS);
        return timeFailure(bench, app, victim);
      }),
    ).finally(() => done.abort()),
  ]);
  const p95 = percentile(delays, 95);
  const stallMs = app.probe.longestStallMs(start);
  return [
    {
      measure: 'From a terminal change to the API',
      target: `0.5 s at the 95th percentile, while ${CHANGES_PER_SECOND} objects change a second`,
      result: `${seconds(p95)} (median ${seconds(median(delays))}, ${
        delays.length
      } failures, ${rate} changes a second)`,
      met: p95 <= 500 && rate >= CHANGES_PER_SECOND,
    },
    stallRow('under those changes', millis(stallMs), stallMs),
  ];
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
  while (Date.now() - start < GIVE_UP_MS) {
    await sleep(POLL_MS);
    if (!(await database.hasHealth(victim, 'degraded'))) continue;
    const { findings } = await guest.healthOf(victim.name);
    const chains = findings.flatMap(({ chain }) => chain);
    if (chains.some(({ name }) => name === job.metadata.name))
      return Date.now() - start;
  }
  throw new Error(`The failure of ${job.metadata.name} was never reported`);
}
