import {
  type Overview,
  PLUGIN_ID,
} from 'backstage-plugin-reconciliation-health-common';
import { waitFor } from 'reconciliation-health-lab';
import type { Bench, Row } from '../Bench';
import { count, median, millis, seconds, times } from '../figures';
import { componentAt } from '../fleet/naming';
import { serveReplay } from '../fleet/serveReplay';
import { FleetApp, startFleetApp } from '../startFleetApp';
import { timeEach } from '../timeEach';

const WARM_UPS = 10;
const SAMPLES = 41;
const LATECOMERS = 5;
const OVERVIEW = `/api/${PLUGIN_ID}/overview`;

export async function measureOverview(bench: Bench): Promise<Row[]> {
  const few = bench.components / 2;
  const small = await timeOverview(bench, few);
  const large = await timeOverview(bench, 10 * few);
  const growth = large.medianMs / small.medianMs;
  return [
    {
      measure: `Overview with ${count(10 * few)} entities, on PostgreSQL`,
      target: `3× its time with ${count(few)}`,
      result: `${times(growth)}: ${millis(large.medianMs)} against ${millis(
        small.medianMs,
      )}`,
      met: growth <= 3,
    },
    {
      measure: `A user’s first overview with ${count(10 * few)} entities`,
      target: '1 s',
      result: `${millis(large.firstMs)}, and ${millis(
        small.firstMs,
      )} with ${count(few)}`,
      met: large.firstMs <= 1000,
    },
    {
      measure: `From the catalog to the overview, among ${count(
        10 * few,
      )} entities`,
      target: '10 s',
      result: `${seconds(large.lateMs)}, the longest of ${LATECOMERS}`,
      met: large.lateMs <= 10_000,
    },
  ];
}

async function timeOverview(bench: Bench, components: number) {
  const scope = bench.scope.child();
  const { cluster } = await serveReplay(scope, bench.sample, { components });
  const app = await startFleetApp({ ...bench, scope }, { cluster, components });
  const { guest } = app;
  const durations = await timeEach([...Array(WARM_UPS + SAMPLES)], async () => {
    const { totals } = await guest.json<Overview>(OVERVIEW);
    if (totals.entities !== components)
      throw new Error(
        `The overview counts ${totals.entities} of ${components}`,
      );
  });
  const delays = [];
  for (let late = 0; late < LATECOMERS; late++)
    delays.push(await timeLatecomer(app, components + late));
  await scope.close();
  return {
    lateMs: Math.max(...delays),
    firstMs: durations[0],
    medianMs: median(durations.slice(WARM_UPS)),
  };
}

/** From when the catalog serves a new entity until the overview counts it. */
async function timeLatecomer(
  { guest, register }: FleetApp,
  index: number,
): Promise<number> {
  await register(componentAt(index));
  const start = Date.now();
  await waitFor(
    'the overview',
    async () => (await guest.json<Overview>(OVERVIEW)).totals.entities > index,
    120_000,
  );
  return Date.now() - start;
}
