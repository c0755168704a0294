import { setTimeout as sleep } from 'node:timers/promises';
import type { Row } from '../Bench';
import { count } from '../figures';
import type { FleetApp } from '../startFleetApp';

/** About twice as long as the longest watch lasts. */
const QUIET_SECONDS = 255;
const MAX_REQUESTS_PER_HOUR = 3000;

export async function measureSteadyState({
  database,
  probe,
}: FleetApp): Promise<Row[]> {
  const start = Date.now();
  const before = await database.rowVersions();
  const scans = new Set([await database.observedAt()]);
  while (Date.now() - start < QUIET_SECONDS * 1000) {
    await sleep(1000);
    scans.add(await database.observedAt());
  }
  const after = await database.rowVersions();
  const written = Math.max(
    [...after].filter(version => !before.has(version)).length,
    [...before].filter(version => !after.has(version)).length,
  );
  const { reads: lists, all, watches } = probe.requests(start);
  const hourly = (requests: number) => (requests * 3600) / QUIET_SECONDS;
  const evaluations = scans.size - 1;
  return [
    {
      measure: 'Steady state',
      target: 'No LISTs, and no finding rewritten',
      result: `${lists} LISTs and ${written} of ${count(
        before.size,
      )} rows written, in ${QUIET_SECONDS} s with ${evaluations} evaluations`,
      met: lists === 0 && written === 0 && evaluations > 0,
    },
    {
      measure: 'Requests to an idle cluster, in an hour',
      target: `Fewer than ${count(MAX_REQUESTS_PER_HOUR)}`,
      result: `${count(hourly(all))}, of which ${count(
        hourly(watches),
      )} renew a watch`,
      met: hourly(all) < MAX_REQUESTS_PER_HOUR,
    },
  ];
}
