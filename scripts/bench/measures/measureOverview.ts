import {
  type Overview,
  PLUGIN_ID,
} from 'backstage-plugin-reconciliation-health-common';
import type { Bench, Row } from '../Bench';
import { count, median, millis, times } from '../figures';
import { serveReplay } from '../fleet/serveReplay';
import { startFleetApp } from '../startFleetApp';
import { timeEach } from '../timeEach';

const WARM_UPS = 10;
const SAMPLES = 41;

export async function measureOverview(bench: Bench): Promise<Row[]> {
  const few = bench.components / 2;
  const small = await timeOverview(bench, few);
  const large = await timeOverview(bench, 10 * few);
  const growth = large.medianMs / small.medianMs;
  return [
    {
      measure: `Overview with ${count(10 * few)} entities, on PostgreSQL`,
      target: `3× its time with ${count(few)}`,
      result:
        `${times(growth)}: ${millis(large.medianMs)} against ${millis(
          small.medianMs,
        )}. ` +
        `A user’s first request: ${millis(large.firstMs)} against ${millis(
          small.firstMs,
        )}`,
      met: growth <= 3,
    },
  ];
}

async function timeOverview(bench: Bench, components: number) {
  const scope = bench.scope.child();
  const url = await serveReplay(scope, bench.sample, { components });
  const { guest } = await startFleetApp(
    { ...bench, scope },
    { cluster: { url, token: 'unused', skipTLSVerify: true }, components },
  );
  const durations = await timeEach([...Array(WARM_UPS + SAMPLES)], async () => {
    const { totals } = await guest.json<Overview>(`/api/${PLUGIN_ID}/overview`);
    if (totals.entities !== components)
      throw new Error(
        `The overview counts ${totals.entities} of ${components}`,
      );
  });
  await scope.close();
  return { firstMs: durations[0], medianMs: median(durations.slice(WARM_UPS)) };
}
