import { setTimeout as sleep } from 'node:timers/promises';
import type { Row } from '../Bench';
import { count } from '../figures';
import type { FleetApp } from '../startFleetApp';

/** Longer than any watch lasts, so that each is renewed meanwhile. */
const QUIET_SECONDS = 50;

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
  const lists = probe.reads(start);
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
  ];
}
