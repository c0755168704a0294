import { existsSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { waitFor } from 'reconciliation-health-lab';
import { Bench, Row } from '../Bench';
import { PluginDatabase } from '../PluginDatabase';
import { ProbeLog } from '../ProbeLog';
import { count, median, millis, percent, seconds, times } from '../figures';
import {
  Component,
  COMPONENTS_PER_TEAM,
  componentsUpTo,
  isBroken,
  OBJECTS_PER_COMPONENT,
} from '../fleet/naming';
import { Replay, serveReplay } from '../fleet/serveReplay';
import { startJob } from '../runJob';
import { timeEvaluation } from '../timeEvaluation';

const WARM_UPS = 20;
const SAMPLES = 41;
const FIRST_SCAN_MS = 600_000;
/** A hundred times the objects may cost this much more, and still be called flat. */
const FLAT = 1.5;

export async function measureOneChange(bench: Bench): Promise<Row[]> {
  const { components, sample } = bench;
  const raws = sample.resources.flatMap(({ groupVersion, kind }, at) =>
    sample.items[at].map(item => ({ ...item, apiVersion: groupVersion, kind })),
  );
  const full = timeEvaluation(
    raws,
    componentsUpTo(components).map(({ name }) => name),
  );
  const sizes = [
    Math.ceil(components / 10 / COMPONENTS_PER_TEAM) * COMPONENTS_PER_TEAM,
    components,
    components * 10,
  ];
  const durations: number[] = [];
  for (const size of sizes)
    durations.push(await following(bench, size, timeCrashes));
  const [small, usual, large] = durations;
  const objects = sizes.map(size => count(size * OBJECTS_PER_COMPONENT));
  const exact = (ms: number) => `${ms.toFixed(1)} ms`;
  const hungMs = await following(bench, sizes[0], timeHang);
  return [
    {
      measure: 'One changed pod, against a full evaluation',
      target: '2%',
      result: `${percent(usual / full.ms)}: ${exact(usual)} against ${millis(
        full.ms,
      )}`,
      met: usual <= 0.02 * full.ms,
    },
    {
      measure: `One changed pod among ${objects[2]} objects, against ${objects[0]}`,
      target: `Flat, taken as ${FLAT}×`,
      result: `${times(large / small)}: ${exact(large)} against ${exact(
        small,
      )}`,
      met: large <= FLAT * small,
    },
    {
      measure: 'From a hung watch of pods to `unknown`',
      target: '30 s',
      result: `${seconds(hungMs)}, where it hangs as it begins`,
      met: hungMs <= 30_000,
    },
  ];
}

interface Followed {
  replay: Replay;
  database: PluginDatabase;
  probe: ProbeLog;
  well: Component[];
}

async function following(
  bench: Bench,
  components: number,
  measure: (followed: Followed) => Promise<number>,
): Promise<number> {
  const scope = bench.scope.child();
  const replay = await serveReplay(scope, bench.sample, { components });
  const { job, probe, exitCode, failure } = startJob(
    { ...bench, scope },
    { task: 'follow', cluster: replay.cluster, components },
  );
  const database = scope.own(
    () => new PluginDatabase(job.database),
    opened => opened.close(),
  );
  let hasEnded = false;
  exitCode.then(() => (hasEnded = true));
  await waitFor(
    'the first scan',
    () => hasEnded || existsSync(job.resultFile),
    FIRST_SCAN_MS,
  );
  if (hasEnded) throw failure('The scan');
  const well = componentsUpTo(components).filter(one => !isBroken(one));
  const result = await measure({ replay, database, probe, well });
  await scope.close();
  return result;
}

/** Each crash makes a finding, a report and an incident. The time includes storing those. */
async function timeCrashes({
  replay,
  database,
  probe,
  well,
}: Followed): Promise<number> {
  const durations: number[] = [];
  for (const component of well.slice(0, WARM_UPS + SAMPLES)) {
    const start = Date.now();
    await replay.crash(component);
    // Asking the database any sooner would compete with the scan.
    await sleep(400);
    await waitFor('the finding', () =>
      database.hasHealth(component, 'degraded'),
    );
    await waitFor('the end of the round', () => probe.rounds(start).length > 0);
    durations.push(Math.max(...probe.rounds(start)));
  }
  return median(durations.slice(-SAMPLES));
}

async function timeHang({ replay, database, well }: Followed): Promise<number> {
  await replay.hang();
  const start = Date.now();
  await waitFor(
    'the doubt',
    () => database.hasHealth(well[0], 'unknown'),
    300_000,
  );
  return Date.now() - start;
}
