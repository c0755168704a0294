import { PLUGIN_ID } from 'backstage-plugin-reconciliation-health-common';
import { progress } from '../../util/output';
import { Bench, Row } from '../Bench';
import { newDatabasesOn } from '../PluginDatabase';
import { count, median, millis } from '../figures';
import { Component, componentsUpTo } from '../fleet/naming';
import { seedHistory } from '../fleet/seedHistory';
import { serveReplay } from '../fleet/serveReplay';
import { FleetApp, startFleetApp } from '../startFleetApp';
import { timeEach } from '../timeEach';

/** The usual size: each component has had this many incidents in the time for which they are kept. */
const INCIDENTS_PER_COMPONENT = 10;
const SAMPLES = 3;
const MAX_MS = 1000;

export async function measureHistory(bench: Bench): Promise<Row[]> {
  const rows: Row[] = [];
  for (const [name, databases] of Object.entries({
    SQLite: { directory: bench.scope.temporaryDirectory('bench-sqlite') },
    PostgreSQL: newDatabasesOn(bench.postgres),
  })) {
    const scope = bench.scope.child();
    const { components } = bench;
    const { cluster } = await serveReplay(scope, bench.sample, { components });
    const app = await startFleetApp(
      { ...bench, scope },
      { cluster, components, databases },
    );
    const all = componentsUpTo(components);
    const incidents = components * INCIDENTS_PER_COMPONENT;
    await seedHistory(app.database.db, all, incidents);
    const usual = await slowestAnswer(app, all[0]);
    await seedHistory(app.database.db, all, 9 * incidents);
    const long = await slowestAnswer(app, all[0]);
    await scope.close();
    rows.push({
      measure: `Slowest answer after ${count(
        10 * incidents,
      )} incidents, on ${name}`,
      target: '1 s',
      result: `${millis(long.ms)}, for ${long.name}. After ${count(
        incidents,
      )}: ${millis(usual.ms)}, for ${usual.name}`,
      met: long.ms <= MAX_MS,
    });
  }
  return rows;
}

async function slowestAnswer(
  { guest, database }: FleetApp,
  { name: component }: Component,
) {
  // PostgreSQL would have done this by itself as the rows came in. SQLite never does.
  if (database.db.client.dialect === 'postgresql')
    await database.db.raw('analyze');
  const entity = `entities/component/default/${component}`;
  const paths = {
    'an entity’s health': `${entity}/health`,
    'an entity’s history': `${entity}/history`,
    'an entity’s changes': `${entity}/changes`,
    'an entity’s operations': `${entity}/operations`,
    'one’s own operations': 'operations',
    'running operations': 'overview/operations',
    'the overview': 'overview',
    'the causes': 'causes',
    'a month’s trend': 'overview/trend?days=30',
    'open incidents': 'incidents',
    'a month’s incidents': 'incidents?state=ended&days=30',
    'a month’s figures by team': 'incidents/teams?days=30',
  };
  const answers = [];
  for (const [name, path] of Object.entries(paths)) {
    const ms = median(
      await timeEach(Array(SAMPLES).fill(`/api/${PLUGIN_ID}/${path}`), url =>
        guest.json(url),
      ),
    );
    progress(`${name}: ${millis(ms)}`);
    answers.push({ name, ms });
  }
  return answers.reduce((slowest, one) =>
    one.ms > slowest.ms ? one : slowest,
  );
}
