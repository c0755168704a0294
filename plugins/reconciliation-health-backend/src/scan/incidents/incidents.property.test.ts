import fc from 'fast-check';
import { migratedDatabase } from '../../__testUtils__/databases';
import { component, ID } from '../../__testUtils__/fixtures';
import { startScans } from '../../__testUtils__/startScans';
import { FailingShop, failures } from './__testUtils__/FailingShop';

jest.setTimeout(240_000);

const happenings = [
  ...Object.keys(new FailingShop('job').happenings),
  'showAll',
  'restart',
  'takeOver',
];
const story = fc.array(
  fc.record({
    what: fc.constantFrom(...happenings),
    minutes: fc.constantFrom(0.5, 1, 3, 6),
  }),
  { minLength: 6, maxLength: 10 },
);

async function play(failure, replicas, steps) {
  const db = await migratedDatabase('SQLITE_3');
  const shop = new FailingShop(failure, replicas);
  const scans = await startScans(db, {
    contents: { one: shop.at },
    entities: [component('shop', { [ID]: 'shop' })],
  });
  const typesOf = type =>
    scans.events.filter(one => one.type === `incident.${type}`);
  const titled = start => scans.sent.filter(title => title.startsWith(start));
  const starts = new Set();
  const sinceOf = new Map();
  async function pass(minutes) {
    for (let half = 0; half < 2 * minutes; half++) {
      await scans.pass(0.5, 'one');
      for (const { id, incident, since, firstSeenAt } of (
        await scans.health('shop')
      ).findings) {
        starts.add(`${incident.id} ${incident.since}`);
        sinceOf.set(id, sinceOf.get(id) ?? since ?? firstSeenAt);
        expect(since ?? firstSeenAt).toBe(sinceOf.get(id));
      }
    }
  }

  try {
    await pass(3);
    for (const { what, minutes } of steps) {
      if (what === 'restart') await scans.stop();
      else if (what === 'takeOver') await scans.takeOver('one');
      else shop.happenings[what]();
      await pass(minutes);
    }
    expect(scans.sent.length - titled('Now critical').length).toBe(1);
    expect(typesOf('resolved')).toEqual([]);
    expect(
      (await scans.history('shop')).filter(
        one => one.resolvedAt || one.recurrences,
      ),
    ).toEqual([]);

    shop.fix();
    await pass(7);
    expect(titled('Resolved')).toHaveLength(1);
    expect(
      ['opened', 'resolved', 'closed'].map(type => typesOf(type).length),
    ).toEqual([1, 1, 0]);
    for (const { incident } of scans.events)
      starts.add(`${incident.id} ${incident.since}`);
    expect(starts.size).toBe(1);
    expect((await scans.history('shop')).map(({ ending }) => ending)).toContain(
      'recovered',
    );
  } finally {
    await scans.stop();
    jest.restoreAllMocks();
    await db.destroy();
  }
}

/* eslint jest/expect-expect: ["warn", { "assertFunctionNames": ["play"] }] */
it.each(failures)(
  'opens one incident with one start for a broken %s, and resolves it once, after the fix',
  failure =>
    fc.assert(
      fc.asyncProperty(
        fc.integer({ min: 1, max: 2 }),
        story,
        (replicas, steps) => play(failure, replicas, steps),
      ),
      { seed: 14, numRuns: Number(process.env.RUNS ?? 8), endOnFailure: true },
    ),
);
