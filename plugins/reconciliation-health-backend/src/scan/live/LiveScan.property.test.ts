/* eslint-disable @backstage/no-forbidden-package-imports -- The engine's own test cluster has every sort of trouble. */
import fc from 'fast-check';
import { NOW } from 'reconciliation-health-engine/src/__testUtils__/objects';
import {
  crowded,
  happenings,
  pool,
  step,
} from 'reconciliation-health-engine/src/__testUtils__/restlessCluster';
import { migratedDatabase } from '../../__testUtils__/databases';
import { component } from '../../__testUtils__/fixtures';
import { startScans } from '../../__testUtils__/startScans';
import { syncEntities } from '../../__testUtils__/storeScan';

jest.setTimeout(300_000);
afterEach(() => jest.restoreAllMocks());

const ID = 'backstage.io/kubernetes-id';
const catalogs = [
  [component('shop', { [ID]: 'shop' }), component('store', { [ID]: 'store' })],
  [
    component('shop', {
      [ID]: 'shop',
      'backstage.io/kubernetes-cluster': 'hub',
    }),
    component('twin', { [ID]: 'store' }),
    component('store', { [ID]: 'store' }),
  ],
  [component('store', { 'backstage.io/kubernetes-label-selector': 'app' })],
];
const config = {
  reconciliationHealth: {
    staleAfter: { hours: 2 },
    clusters: [{ name: 'here' }, { name: 'hub' }],
    environments: [
      { name: 'prod', clusters: ['here'], namespaces: ['shop'] },
      { name: 'test', clusters: ['here'] },
    ],
  },
};
const tables = [
  'clusters',
  'findings',
  'reports',
  'entity_findings',
  'sufferers',
  'object_trees',
  'deliveries',
  'revision_standings',
  'retained_data',
  'shared_objects',
];
const UUID = /[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}/g;

/** All that scans have stored. Ids are random, so they are left out, and each incident is told by whom it has. */
async function dump(db) {
  const plain = row => JSON.stringify(row).replace(UUID, 'id');
  const incidents = Map.groupBy<string, any>(
    await db('sufferers'),
    row => row.incident_id,
  );
  return {
    ...Object.fromEntries(
      await Promise.all(
        tables.map(async table => [table, (await db(table)).map(plain).sort()]),
      ),
    ),
    incidents: [...incidents.values()]
      .map(rows =>
        rows
          .map(
            ({ entity_ref, sufferer }) =>
              `${entity_ref} ${JSON.parse(sufferer).explanations[0].id}`,
          )
          .sort()
          .join(),
      )
      .sort(),
  };
}

async function play(steps, isFresh: boolean) {
  const db = await migratedDatabase('SQLITE_3');
  const raws = pool.map(({ raw }) => raw);
  let unread = [];
  const side = (isOnHub: boolean) => () => ({
    unread: isOnHub ? [] : unread,
    objects: raws.filter((raw, at) => raw && pool[at].isOnHub === isOnHub),
  });
  const scans = await startScans(db, {
    contents: { here: side(false), hub: side(true) },
    entities: catalogs[0],
    start: NOW.getTime(),
    config,
    rules: [crowded],
  });
  const dumps = [];
  for (const { wait, changes, isTick, rarity } of steps) {
    const now = new Date(scans.wait(wait)).toISOString();
    for (const [at, name] of changes)
      raws[at] = happenings[name](pool[at].raw, now);
    if (rarity < catalogs.length) await syncEntities(db, catalogs[rarity]);
    if (rarity === 3) unread = unread.length > 0 ? [] : ['Pod'];
    for (const name of ['hub', 'here'])
      await scans.round(name, { isTick, isFresh });
    dumps.push(await dump(db));
  }
  await scans.stop();
  await db.destroy();
  return dumps;
}

it('stores what fresh scans store, after any changes and at any time', async () => {
  const steps = fc.array(
    fc
      .tuple(
        step,
        fc.record({ isTick: fc.boolean(), rarity: fc.noBias(fc.nat(24)) }),
      )
      .map(parts => Object.assign({}, ...parts)),
    { minLength: 30, maxLength: 30 },
  );
  const endings = new Set();
  await fc.assert(
    fc.asyncProperty(steps, async some => {
      const [fresh, followed] = [
        await play(some, true),
        await play(some, false),
      ];
      const first = fresh.findIndex(
        (one, at) => JSON.stringify(one) !== JSON.stringify(followed[at]),
      );
      expect(followed.at(first)).toEqual(fresh.at(first));
      for (const row of fresh.flatMap(one => one.entity_findings))
        endings.add(JSON.parse(row).ending);
    }),
    {
      seed: 20300305,
      numRuns: 16,
      endOnFailure: true,
    },
  );
  expect([...endings]).toEqual(
    expect.arrayContaining(['recovered', 'removed', 'untracked']),
  );
});
