import { refKey } from 'reconciliation-health-engine';
import { databases, migratedDatabase } from '../__testUtils__/databases';
import { finding, report } from '../__testUtils__/fixtures';
import { changesTo, openScanStore } from '../__testUtils__/storeScan';
import { ClusterStore } from '../database/ClusterStore';
import { EntityStore } from '../entities/EntityStore';
import { LeaseLostError, LeaseStore } from '../database/LeaseStore';
import { migrationsDirectory } from '../database/openDatabase';
import { storedHealthIn } from '../health/storedHealthIn';
import { OperationStore } from '../operations/store/OperationStore';
import { RetainedDataStore } from '../database/RetainedDataStore';

jest.setTimeout(60_000);

const status = { observedAt: 1000, notChecked: [], entitiesRevision: 1 };

function scanOf(findings, firstSeenAt = 1000) {
  const dated = findings.map(f => ({
    ...f,
    firstSeenAt: new Date(firstSeenAt).toISOString(),
  }));
  return {
    status,
    findings: new Map(findings.map(f => [f.id, { finding: f, firstSeenAt }])),
    retained: new Map(),
    sufferers: new Map(),
    reports: new Map([
      [
        'component:default/a',
        { queryHash: 'q', report: report('degraded', { findings: dated }) },
      ],
    ]),
  };
}

describe.each(databases.eachSupportedId())('on %s', id => {
  let db;
  beforeEach(async () => {
    db = await migratedDatabase(id);
  });

  /** A store that is given whole results. */
  async function wholeStore(leased) {
    const store = await openScanStore(leased);
    return {
      stored: store,
      write: (scan, now) => store.write(changesTo(store, scan), now),
    };
  }

  async function newScanStore(leases = new LeaseStore(db)) {
    await new ClusterStore(db).put({ name: 'c', source: 'config' });
    const options = {
      cluster: 'c',
      db,
      leases,
      lease: await leases.acquire('cluster:c'),
    };
    return {
      store: await wholeStore(options),
      reopen: () => wholeStore(options),
    };
  }

  it('migrates down with data in place, and up again', async () => {
    await (await newScanStore()).store.write(scanOf([finding('f')]), 1000);
    const tables = [
      'leases',
      'clusters',
      'entities',
      'entities_revision',
      'findings',
      'reports',
      'retained_data',
      'retained_data_owners',
    ];
    const existing = () =>
      Promise.all(tables.map(table => db.schema.hasTable(table)));

    await db.migrate.rollback({ directory: migrationsDirectory }, true);
    expect(await existing()).not.toContain(true);
    await db.migrate.latest({ directory: migrationsDirectory });
    expect(await existing()).not.toContain(false);
  });

  it('finds the operations from before a migration by who started them', async () => {
    const migration = {
      directory: migrationsDirectory,
      name: '20261225030000_retained_data.js',
    };
    await db.migrate.down(migration);
    const heading = { id: 'old', startedBy: 'user:default/guest' };
    await db('operations').insert({
      id: 'old',
      plan_id: 'p',
      entity_ref: 'component:default/a',
      state: 'running',
      started_at: 1,
      heading: JSON.stringify(heading),
      mandate: '{}',
      progress: '{}',
    });
    await db('operation_locks').insert({
      object_key: 'k',
      operation_id: 'old',
    });
    await db.migrate.up(migration);

    const startedBy = name =>
      new OperationStore(db).listOf({ startedBy: name }, { limit: 5 });
    expect(await startedBy(heading.startedBy)).toEqual([{ heading }]);
    expect(await startedBy('user:default/other')).toEqual([]);
    await db.migrate.down(migration);
    expect(await db('operation_locks')).toHaveLength(1);
  });

  it('stores only the changes to retained data, and lists it by owner in pages', async () => {
    const data = (name, owners, entityRef?) => ({
      ref: { group: '', kind: 'PersistentVolume', name },
      origin: { namespace: 'shop', name },
      owners,
      entityRef,
    });
    const scanWith = (...items) => ({
      ...scanOf([]),
      retained: new Map(items.map(item => [refKey(item.ref), item])),
    });
    const list = query =>
      new RetainedDataStore(db).list({ clusters: ['c'], limit: 10, ...query });
    const names = async query =>
      (await list(query)).map(row => row.data.ref.name).sort();
    const one = data('one', ['a', 'b', 'a'], 'Component:default/Shop');
    const two = data('two', ['b'], 'not\0a ref');
    const { store, reopen } = await newScanStore();

    expect(await store.write(scanWith(one, two), 1000)).toBe(true);
    expect(await (await reopen()).write(scanWith(one, two), 2000)).toBe(false);
    expect(await names({ owners: ['a'] })).toEqual(['one']);
    expect(await names({ owners: ['a', 'b'] })).toEqual(['one', 'two']);
    expect(await names({ owners: [] })).toEqual([]);
    expect(await names({ clusters: ['other'] })).toEqual([]);
    expect(await names({ entityRef: 'component:default/shop' })).toEqual([
      'one',
    ]);
    const [first, second] = await list({});
    expect(await list({ limit: 1 })).toEqual([first]);
    expect(await list({ after: first.id })).toEqual([second]);

    expect(await store.write(scanWith({ ...one, owners: ['c'] }), 3000)).toBe(
      true,
    );
    expect(await names({ owners: ['a', 'b'] })).toEqual([]);
    expect(await names({})).toEqual(['one']);
  });

  describe('leases', () => {
    it('gives a resource to one of many replicas, and to another once released', async () => {
      const replicas = [1, 2, 3, 4].map(() => new LeaseStore(db));
      const leases = await Promise.all(replicas.map(r => r.acquire('x')));
      expect(leases.filter(Boolean)).toEqual([{ resource: 'x', fence: 1 }]);

      const winner = leases.findIndex(Boolean);
      await replicas[winner].release(leases[winner]);
      expect(await new LeaseStore(db).acquire('x')).toEqual({
        resource: 'x',
        fence: 2,
      });
    });

    // SQLite has one connection, and so nothing can happen meanwhile.
    if (id === 'POSTGRES_15')
      it('holds up a takeover during a fenced write, but no renewal', async () => {
        const holder = new LeaseStore(db, 0);
        const lease = await holder.acquire('x');
        const events = [];
        let takeover;
        await holder.fenced(lease, async tx => {
          expect(await holder.renew([lease])).toEqual(new Set(['x']));
          takeover = new LeaseStore(db)
            .acquire('x')
            .then(() => events.push('taken'));
          await tx.raw('select pg_sleep(0.3)');
          events.push('written');
        });
        await takeover;
        expect(events).toEqual(['written', 'taken']);
      });

    it('lets a replica that was replaced neither write, renew nor release', async () => {
      const paused = new LeaseStore(db, 0);
      const { store } = await newScanStore(paused);
      const lease = { resource: 'cluster:c', fence: 1 };
      expect(await paused.renew([lease])).toEqual(new Set(['cluster:c']));
      expect(await new LeaseStore(db).acquire('cluster:c')).toMatchObject({
        fence: 2,
      });

      await expect(store.write(scanOf([finding('f')]), 1)).rejects.toThrow(
        LeaseLostError,
      );
      expect(await db('findings')).toEqual([]);
      expect(await paused.renew([lease])).toEqual(new Set());
      await paused.release(lease);
      expect(await paused.listHeld()).toEqual(new Set(['cluster:c']));
    });
  });

  describe('scans', () => {
    it('keeps text with NUL, half a surrogate pair or a megabyte as it is', async () => {
      const text = `a\0b\ud800'; drop table findings; --${'x'.repeat(1e6)}`;
      const scan = scanOf([finding(text, { summary: text })]);
      const { store, reopen } = await newScanStore();
      await store.write(scan, 1000);
      const { findings, reports } = (await reopen()).stored;
      expect([findings, reports]).toEqual([scan.findings, scan.reports]);
    });

    it('writes nothing for an equal scan, after a restart too', async () => {
      const many = () =>
        scanOf(Array.from({ length: 1200 }, (_, i) => finding(`f${i}`)));
      const { store, reopen } = await newScanStore();
      expect(await store.write(many(), 1000)).toBe(true);

      const restarted = await reopen();
      expect(restarted.stored.findings.size).toBe(1200);
      const queries = [];
      db.on('query', query => queries.push(query.sql));
      expect(await store.write(many(), 2000)).toBe(false);
      expect(await restarted.write(many(), 2000)).toBe(false);
      expect(queries).toEqual([]);
    });

    it('records each time that a finding opened and was resolved', async () => {
      const { store } = await newScanStore();
      await store.write(scanOf([finding('f')], 1000), 1000);
      await store.write(
        scanOf([finding('f', { summary: 'Worse.' })], 1000),
        1500,
      );
      await store.write(scanOf([]), 2000);
      await store.write(scanOf([finding('f')], 3000), 3000);

      const rows = await db('findings').orderBy('first_seen_at');
      expect(rows.map(r => `${r.first_seen_at}-${r.resolved_at}`)).toEqual([
        '1000-2000',
        '3000-null',
      ]);
    });

    it('does not serve a report that answers another query', async () => {
      await (await newScanStore()).store.write(scanOf([]), 1000);
      await new EntityStore(db).remember('component:default/a', { id: 'a' });
      const storedFor = await storedHealthIn(db)('component:default/a');
      expect(storedFor('q').reports.size).toBe(1);
      expect(storedFor('other').reports.size).toBe(0);
    });
  });

  describe('entities', () => {
    it('takes a new revision only for a change', async () => {
      const store = new EntityStore(db);
      expect(await store.remember('a', { id: 'a' })).toEqual({
        revision: 1,
        isNew: true,
      });
      expect(await store.remember('a', { id: 'a' })).toEqual({
        revision: 1,
        isNew: false,
      });
      await store.sync(new Map([['a', { id: 'a' }]]), {
        listedAtRevision: 1,
        removeMissing: true,
      });
      expect(await store.remember('a', { id: 'b' })).toEqual({
        revision: 2,
        isNew: true,
      });
    });

    it('lets a listing undo nothing that is newer than it', async () => {
      const store = new EntityStore(db);
      await store.remember('gone', { id: 'old' });
      await store.remember('changed', { id: 'old' });
      await store.remember('edited-since', { id: 'new' });
      await store.remember('added-since', { id: 'new' });
      const listing = new Map([
        ['changed', { id: 'listed' }],
        ['edited-since', { id: 'listed' }],
      ]);
      await store.sync(listing, { listedAtRevision: 2, removeMissing: true });

      expect(
        (await store.list()).map(e => `${e.entityRef} ${e.query.id}`).sort(),
      ).toEqual(['added-since new', 'changed listed', 'edited-since new']);
    });
  });
});
