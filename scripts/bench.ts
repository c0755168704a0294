import { mkdirSync, mkdtempSync } from 'node:fs';
import { loadavg } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { messageOf } from 'reconciliation-health-lab';
import type { Bench, Row } from './bench/Bench';
import { COMPONENTS_PER_TEAM } from './bench/fleet/naming';
import { describeMachine, formatTable } from './bench/formatTable';
import { measureChanges } from './bench/measures/measureChanges';
import { measureDecommission } from './bench/measures/measureDecommission';
import { measureFirstScan } from './bench/measures/measureFirstScan';
import { measureGrowth } from './bench/measures/measureGrowth';
import { measureHeap } from './bench/measures/measureHeap';
import { measureHistory } from './bench/measures/measureHistory';
import { measureLoad } from './bench/measures/measureLoad';
import { measureOneChange } from './bench/measures/measureOneChange';
import { measureOverview } from './bench/measures/measureOverview';
import { measurePending } from './bench/measures/measurePending';
import { measureSteadyState } from './bench/measures/measureSteadyState';
import { measureViews } from './bench/measures/measureViews';
import { startFleet } from './bench/startFleet';
import { type FleetApp, startFleetApp } from './bench/startFleetApp';
import { startPostgres } from './testing/startPostgres';
import { inRepository } from './util/inRepository';
import { progress, warn } from './util/output';
import { runCommand } from './util/runCommand';

type Measure = (bench: Bench, app: () => Promise<FleetApp>) => Promise<Row[]>;

// In the order in which they run. Those on the example app share one, and `changes` leaves the lab changed.
const measures: Record<string, Measure> = {
  scan: measureFirstScan,
  heap: measureHeap,
  growth: measureGrowth,
  incremental: measureOneChange,
  pending: measurePending,
  overview: measureOverview,
  history: measureHistory,
  decommission: measureDecommission,
  steady: async (_, app) => measureSteadyState(await app()),
  views: async (bench, app) => measureViews(bench, await app()),
  load: async (bench, app) => measureLoad(bench, await app()),
  changes: async (bench, app) => measureChanges(bench, await app()),
};
const names = Object.keys(measures);
const offTheFleet = [
  'growth',
  'pending',
  'overview',
  'history',
  'decommission',
];
/** The smaller overview has half the components, in whole teams. */
const SIZE_STEP = 2 * COMPONENTS_PER_TEAM;

const usage = `Usage: ./yarnw bench [options]

Measures this plugin, Backstage's Kubernetes plugin and plain listing on the lab, and prints a Markdown table.

  --only NAME,...  Some of: ${names.join(', ')}
  --components N   The size, with 10 objects each. Default: 2000. For a try: ${SIZE_STEP}
  --profile        Write a CPU profile of each measured process, beside its log`;

runCommand(async scope => {
  const { values: options } = parseArgs({
    options: {
      only: { type: 'string', default: names.join() },
      components: { type: 'string', default: '2000' },
      profile: { type: 'boolean', default: false },
      help: { type: 'boolean', short: 'h' },
    },
  });
  if (options.help) {
    console.log(usage);
    return 0;
  }
  const chosen = parseNames(options.only);
  const components = parseSize(options.components);
  const load = loadavg()[0].toFixed(1);
  mkdirSync(inRepository('.lab'), { recursive: true });
  const logDir = mkdtempSync(join(inRepository('.lab'), 'bench-'));
  progress(`The logs are in ${logDir}`);

  const postgres = await startPostgres(scope);
  const { description, ...fleet } = await startFleet(
    scope,
    chosen.every(name => offTheFleet.includes(name))
      ? COMPONENTS_PER_TEAM
      : components,
  );
  const { profile } = options;
  const bench = { ...fleet, scope, components, postgres, logDir, profile };
  let app: Promise<FleetApp> | undefined;
  const getApp = () =>
    (app ??= startFleetApp(bench, {
      cluster: fleet.lab.connection,
      components,
    }));

  const rows: Row[] = [];
  let exitCode = 0;
  for (const name of chosen) {
    progress(`Measuring: ${name}`);
    const own = scope.child();
    try {
      rows.push(...(await measures[name]({ ...bench, scope: own }, getApp)));
    } catch (error) {
      warn(`Could not measure ${name}: ${messageOf(error)}`);
      rows.push({ measure: name, target: '', result: 'Failed', met: false });
      exitCode = 1;
    }
    await own.close();
  }
  progress('Done');
  console.log(`\n${formatTable(rows)}\n`);
  console.log(`Machine: ${describeMachine()}. Load average before: ${load}.`);
  console.log(`Lab: ${description}.`);
  return exitCode;
});

function parseNames(text: string): string[] {
  const given = text.split(',');
  const unknown = given.find(name => !names.includes(name));
  if (unknown !== undefined)
    throw new Error(`--only knows ${names.join(', ')}, but not "${unknown}".`);
  return names.filter(name => given.includes(name));
}

function parseSize(text: string): number {
  if (!/^[1-9]\d{0,4}$/.test(text) || Number(text) % SIZE_STEP !== 0) {
    throw new Error(
      `--components needs a multiple of ${SIZE_STEP} below 100000, not "${text}".`,
    );
  }
  return Number(text);
}
