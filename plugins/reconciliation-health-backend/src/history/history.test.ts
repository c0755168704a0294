import { mockCredentials, mockServices } from '@backstage/backend-test-utils';
import { databases, migratedDatabase } from '../__testUtils__/databases';
import { component, finding, ID, report } from '../__testUtils__/fixtures';
import { permissionFeatures } from '../__testUtils__/permissionFeatures';
import { assertAsSpecified, startBackend } from '../__testUtils__/startBackend';
import {
  addCluster,
  reporting,
  syncEntities,
} from '../__testUtils__/storeScan';
import { readsAll } from '../access/unveil';
import { boundedStart } from '../database/boundedStart';
import { ClusterStore } from '../database/ClusterStore';
import { pruneHistory } from './pruneHistory';
import { readHistory } from './readHistory';

jest.setTimeout(60_000);

const REF = 'component:default/shop';
const shop = component('shop', { [ID]: 'shop' });
const broken = (...ids) =>
  report('degraded', { findings: ids.map(id => finding(id)) });

const historyOf = (db, page) =>
  readHistory(db, REF, page, async () => readsAll);

const operation = (name, action, endedAt?, heading = {}) => ({
  id: name,
  plan_id: name,
  entity_ref: REF,
  started_by: 'a',
  started_at: 10,
  state: endedAt ? 'succeeded' : 'running',
  heading: JSON.stringify({ action, ...heading }),
  mandate: '{}',
  progress: '{}',
  conclusion:
    endedAt &&
    JSON.stringify({ state: 'succeeded', endedAt: new Date(endedAt) }),
});

describe.each(databases.eachSupportedId())('the history on %s', id => {
  let db;
  let storeScan;
  const scan = (now, one, status = {}) =>
    storeScan(reporting(one ? { shop: one } : {}), { now, ...status });
  const times = async () =>
    (await historyOf(db, { limit: 100 })).items.map(item =>
      [item.firstSeenAt, item.lastSeenAt, item.resolvedAt]
        .map(time => (time ? Date.parse(time) : 'open'))
        .concat(item.untracked ? 'untracked' : item.recurrences)
        .join(' '),
    );
  beforeEach(async () => {
    db = await migratedDatabase(id);
    await syncEntities(db, [shop]);
    storeScan = await addCluster(db, 'one');
  });

  it('has first seen, last seen, resolved and recurrences', async () => {
    await scan(10, broken('x'));
    await scan(20, broken('x'));
    expect(await times()).toEqual(['10 20 open 0']);
    await scan(30, report('healthy'));
    await scan(40, broken('x'));
    expect(await times()).toEqual(['40 40 open 1', '10 20 30 0']);
  });

  it('resolves nothing while the cluster or a kind cannot be read', async () => {
    await scan(10, broken('x'));
    await scan(20, broken('x'), { observedAt: 10, error: 'Down.' });
    const notChecked = [{ kind: 'Job', reason: 'Forbidden.', needed: true }];
    await scan(30, report('unknown', { notChecked }));
    expect(await times()).toEqual(['10 10 open 0']);
    await scan(40, report('healthy'));
    expect(await times()).toEqual(['10 10 40 0']);
  });

  it('does not take other annotations for a fix', async () => {
    await scan(10, broken('x'));
    await syncEntities(db, [component('shop', { [ID]: 'other' })]);
    await scan(20, undefined);
    expect(await times()).toEqual(['10 10 20 untracked']);
  });

  it('does not rest on a kind’s last copy', async () => {
    const notChecked = [{ kind: 'Event', reason: 'Broken.', needed: false }];
    await scan(10, broken('x'));
    await scan(20, { ...broken('x'), notChecked });
    await scan(30, report('healthy', { notChecked }));
    expect(await times()).toEqual(['10 20 open 0']);
  });

  it('resolves a finding that went with the last of the objects, though that leaves a gap', async () => {
    const notChecked = [{ kind: 'Job', reason: 'Forbidden.', needed: true }];
    await scan(10, broken('x'));
    await scan(20, report('unknown', { notChecked, objectCount: 0 }));
    expect(await times()).toEqual(['10 10 20 0']);
  });

  it('keeps the gap when annotations change and change back', async () => {
    await scan(10, broken('x'));
    await syncEntities(db, [component('shop', { [ID]: 'other' })]);
    await storeScan(reporting({}, [finding('x')]), { now: 20 });
    await syncEntities(db, [shop]);
    await scan(30, broken('x'));
    expect(await times()).toEqual(['30 30 open 1', '10 10 20 untracked']);
  });

  it('pages through findings of the same moment', async () => {
    await scan(10, broken('x', 'y', 'z\0'));
    const first = await historyOf(db, { limit: 2 });
    const cursor = first.nextCursor;
    const second = await historyOf(db, { limit: 2, cursor });
    const ids = [...first.items, ...second.items].map(item => item.id);
    expect(ids.sort()).toEqual(['x', 'y', 'z\0']);
    expect(second.nextCursor).toBeUndefined();
  });

  it('prunes more rows than one statement takes', async () => {
    await scan(
      10,
      broken(...Array.from({ length: 1100 }, (_, index) => `f${index}`)),
    );
    await scan(20, report('healthy'));
    await pruneHistory(db, 30);
    for (const table of [
      'findings',
      'entity_findings',
      'sufferers',
      'incidents',
    ])
      expect(await db(table)).toEqual([]);
  });

  it('forgets a cluster only once it has been unlisted since before the cutoff', async () => {
    await scan(20, broken('open'));
    const left = async () =>
      Promise.all(
        ['reports', 'findings', 'sufferers', 'incidents'].map(
          async table => (await db(table)).length,
        ),
      );
    await pruneHistory(db, 30);
    await new ClusterStore(db).retire('one');
    await pruneHistory(db, Date.now() - 60_000);
    expect(await left()).toEqual([1, 1, 1, 1]);
    await pruneHistory(db, Date.now() + 60_000);
    expect(await left()).toEqual([0, 0, 0, 0]);
  });

  it.each([
    [
      'a part that a finalize of the whole did not end',
      { cluster: 'hub', part: { namespaces: ['shop'] } },
      { cluster: 'hub' },
    ],
    [
      'a hub, with the finalize of its spoke',
      { cluster: 'hub', otherClusters: ['spoke'] },
      { cluster: 'spoke' },
    ],
  ])('keeps the decommission of %s', async (_, decommission, finalize) => {
    await syncEntities(db, []);
    await db('operations').insert([
      operation('first', 'decommission', 20, decommission),
      { ...operation('second', 'finalize', 25, finalize), started_at: 21 },
    ]);
    await pruneHistory(db, 30);
    expect(await db('operations')).toHaveLength(2);
  });

  it('says from when on a period is whole, where it has too many rows', async () => {
    await scan(10, broken('a', 'b', 'c'));
    await scan(20, broken('b', 'c'));
    await scan(30, broken('c'));
    await scan(40, report('healthy'));
    const startFor = max =>
      boundedStart(db('findings'), 'resolved_at', 15, max);
    expect([await startFor(3), await startFor(2), await startFor(1)]).toEqual([
      15, 21, 31,
    ]);
  });

  it('prunes only what ended before the cutoff, and keeps decommissions', async () => {
    await scan(10, broken('old', 'recent', 'open'));
    await scan(20, broken('recent', 'open'));
    await scan(40, broken('open'));
    await db('operations').insert([
      operation('old', 'purge-job', 20),
      operation('recent', 'purge-job', 40),
      operation('running', 'purge-job'),
      operation('whole', 'decommission', 20),
    ]);

    await pruneHistory(db, 30);
    expect((await times()).sort()).toEqual(['10 20 40 0', '10 40 open 0']);
    expect(await db('findings')).toHaveLength(2);
    expect(await db('operations').orderBy('id').pluck('id')).toEqual([
      'recent',
      'running',
      'whole',
    ]);

    await syncEntities(db, []);
    const last = { ...operation('last', 'finalize', 25), started_at: 21 };
    await db('operations').insert({
      ...last,
      state: 'failed',
      conclusion: JSON.stringify({ state: 'failed', endedAt: new Date(25) }),
    });
    const wholes = async () => {
      await pruneHistory(db, 30);
      return db('operations').whereIn('id', ['whole', 'last']).pluck('id');
    };
    expect(await wholes()).toHaveLength(2);
    await db('operations').where({ id: 'last' }).update(last);
    expect(await wholes()).toEqual([]);
  });
});

describe('silences', () => {
  let backend;
  const path = '/entities/component/default/shop';
  const tomorrow = () => new Date(Date.now() + 86_400_000).toISOString();
  const as = name => mockCredentials.user.header(`user:default/${name}`);
  const call = async (method, route, authorization, body?) =>
    fetch(`${await backend.getBaseUrl('reconciliation-health')}${route}`, {
      method,
      headers: { authorization, 'content-type': 'application/json' },
      body: body && JSON.stringify(body),
    });
  const silence = (authorization, rest = {}) =>
    call('PUT', `${path}/silences`, authorization, {
      cluster: 'one',
      findingId: 'x',
      reason: 'Known.',
      until: tomorrow(),
      ...rest,
    });

  beforeAll(async () => {
    const db = await migratedDatabase('SQLITE_3');
    const owned = component('shop', { [ID]: 'shop' }, 'user:default/ann');
    await syncEntities(db, [owned]);
    await (
      await addCluster(db, 'one')
    )(reporting({ shop: broken('x', 'y') }));
    // Keeps the cluster listed, and the plugin from scanning it.
    const clusters = [{ name: 'one', kubeconfig: '/nowhere' }];
    await db('leases').update({ expires_at: Date.now() + 600_000 });
    backend = await startBackend({
      db,
      entities: [owned],
      features: [...permissionFeatures, mockServices.userInfo.factory()],
      config: {
        permission: { enabled: true },
        reconciliationHealth: { admins: ['user:default/root'], clusters },
      },
    });
  });
  afterAll(() => backend.stop());

  it('labels the finding and leaves the health, until it is ended', async () => {
    expect((await silence(as('ann'))).status).toBe(200);
    expect(await backend.health('shop')).toMatchObject({
      health: 'degraded',
      findings: [
        { id: 'y' },
        { id: 'x', silence: { createdBy: 'user:default/ann' } },
      ],
    });
    const route = `${path}/silences?cluster=one&findingId=x`;
    expect((await call('DELETE', route, as('bob'))).status).toBe(403);
    expect((await call('DELETE', route, as('root'))).status).toBe(204);
    expect(JSON.stringify(await backend.health('shop'))).not.toContain('Known');
  });

  it('is for owners and admins', async () => {
    for (const who of [as('bob'), mockCredentials.service.header()])
      expect((await silence(who)).status).toBe(403);
    const maySilence = async name =>
      assertAsSpecified(
        'FindingHistory',
        await (await backend.get(`${path}/history`, as(name))).json(),
      ).maySilence;
    expect([await maySilence('ann'), await maySilence('bob')]).toEqual([
      true,
      false,
    ]);
  });

  it.each([
    [{ reason: '  ' }, 400, 'reason'],
    [{ reason: 'a\0' }, 400, 'control characters'],
    [{ until: '2020-01-01T00:00:00Z' }, 400, 'in the future'],
    [{ until: '2999-01-01T00:00:00Z' }, 400, 'within 366 days'],
    [{ findingId: 'other' }, 404, 'no such open finding'],
  ])('refuses %j', async (change, status, words) => {
    const response = await silence(as('ann'), change);
    expect([response.status, await response.text()]).toEqual([
      status,
      expect.stringContaining(words),
    ]);
  });
});
