import { mockCredentials, mockServices } from '@backstage/backend-test-utils';
import { catalogServiceMock } from '@backstage/plugin-catalog-node/testUtils';
import { waitFor } from 'reconciliation-health-lab';
import {
  describeComponent,
  emptyReport,
  evaluate,
  slimObject,
} from 'reconciliation-health-engine';
import { databases, migratedDatabase } from '../__testUtils__/databases';
import {
  CLUSTER,
  component,
  finding,
  ID,
  report,
  SELECTOR,
} from '../__testUtils__/fixtures';
import { permissionFeatures } from '../__testUtils__/permissionFeatures';
import { assertAsSpecified, startBackend } from '../__testUtils__/startBackend';
import { ViewFilter } from '../access/ViewFilter';
import { ClusterStore } from '../database/ClusterStore';
import { SilenceStore } from '../database/SilenceStore';
import { HealthReader } from '../health/HealthReader';
import { hash } from '../util/hash';
import {
  addCluster,
  reporting,
  syncEntities,
} from '../__testUtils__/storeScan';
import { createReaders } from './createReaders';
import { Ordering } from './Ordering';
import { overviewToCsv } from './overviewToCsv';

jest.setTimeout(60_000);

const HOUR = 3_600_000;
const user = mockCredentials.user('user:default/ann');
const settings = {
  staleAfterMs: 60_000,
  admins: [],
  clusters: new Map(),
  kubernetes: {},
  environments: [],
  links: [],
  retentionMs: 30 * 24 * HOUR,
};
const TEAM_B = 'group:default/team-b';
const named = (name, owner?) => component(name, { [ID]: name }, owner);
const nameOf = ({ entityRef }) => entityRef.split('/')[1];
const degraded = (...findings) => report('degraded', { findings });
const critical = { severity: 'critical', code: 'zombie.orphan' };

describe.each(databases.eachSupportedId())('the readers on %s', id => {
  let db;
  let entities;
  let policy;
  let overview;
  let causes;
  let scan;

  /** `policy` has, by permission name, `DENY` or the names of the entities that a condition hides. */
  function startReplica() {
    const hides = (permission, ref) =>
      policy[permission]?.includes(ref.split('/')[1]);
    const permissions = {
      authorize: jest.fn(async requests =>
        requests.map(({ permission: { name }, resourceRef = '/' }) => ({
          result:
            policy[name] === 'DENY' || hides(name, resourceRef)
              ? 'DENY'
              : 'ALLOW',
        })),
      ),
      authorizeConditional: async queries =>
        queries.map(({ permission: { name } }) =>
          Array.isArray(policy[name])
            ? { result: 'CONDITIONAL', conditions: { not: policy[name] } }
            : { result: policy[name] ?? 'ALLOW' },
        ),
    };
    const catalog = {
      async getEntitiesByRefs(request, { credentials }) {
        const { items } = await catalogServiceMock({
          entities,
        }).getEntitiesByRefs({ entityRefs: request.entityRefs });
        const isHidden = ref =>
          credentials === user && hides('catalog.entity.read', ref);
        return {
          items: request.entityRefs.map((ref, index) =>
            isHidden(ref) ? undefined : items[index],
          ),
        };
      },
    };
    const services = {
      auth: mockServices.auth(),
      catalog,
      db,
      permissions,
      settings,
      userInfo: mockServices.userInfo({
        ownershipEntityRefs: ['group:default/Team-B'],
      }),
    };
    const filter = new ViewFilter(services);
    return { ...createReaders({ ...services, filter }), permissions };
  }

  async function start(listed) {
    db = await migratedDatabase(id);
    entities = listed;
    policy = {};
    await syncEntities(db, entities);
    scan = await addCluster(db, 'one');
    const replica = startReplica();
    ({ overview, causes } = replica);
    return replica;
  }

  const page = async (query = {}) =>
    assertAsSpecified('Overview', await overview.page(query, user));
  const names = async query => (await page(query)).items.map(nameOf);
  const listCauses = async (query = {}) =>
    assertAsSpecified('CauseList', await causes.list(query, user));

  it('agrees with the entity’s own health through every change, on an old and a new replica', async () => {
    await start([
      named('fine'),
      named('bad'),
      named('absent'),
      component('pinned', { [ID]: 'pinned', [CLUSTER]: 'one' }),
      component('lost', { [ID]: 'lost', [CLUSTER]: 'nowhere' }),
      component('invalid', { [SELECTOR]: 'a in (' }),
    ]);
    const health = new HealthReader({
      db,
      settings,
      filter: new ViewFilter({}),
      onNewEntity() {},
    });
    async function fine() {
      const { items } = await page();
      const own = {};
      for (const entity of entities)
        own[entity.metadata.name] = (await health.read(entity, user)).health;
      expect(Object.fromEntries(items.map(i => [nameOf(i), i.health]))).toEqual(
        own,
      );
      expect((await startReplica().overview.page({}, user)).items).toEqual(
        items,
      );
      const row = items.find(item => nameOf(item) === 'fine');
      return row?.unknownReason ?? row?.health;
    }
    const usual = reporting({
      fine: report('healthy'),
      pinned: report('healthy'),
      bad: degraded(finding('f')),
    });

    expect(await fine()).toBe('It has not been scanned yet.');
    await scan(usual);
    expect(await fine()).toBe('healthy');

    const later = Date.now() + 2 * settings.staleAfterMs;
    const clock = jest.spyOn(Date, 'now').mockReturnValue(later);
    expect(await fine()).toBe('Cluster `one` has not been read lately.');
    clock.mockRestore();
    await scan(usual, { error: 'Refused.' });
    expect(await fine()).toBe('Cluster `one` has not been read lately.');
    await scan(usual);
    expect(await fine()).toBe('healthy');

    const scanTwo = await addCluster(db, 'two');
    expect(await fine()).toBe('Cluster `two` has not been read lately.');
    await scanTwo(reporting({ fine: degraded(finding('g')) }));
    expect(await fine()).toBe('degraded');
    await scanTwo(reporting({}));
    expect(await fine()).toBe('healthy');
    await scanTwo(reporting({ fine: degraded(finding('g')) }));
    await new ClusterStore(db).retire('two');
    expect(await fine()).toBe('healthy');

    // From here on the catalog changes, and no sync has run.
    entities[0] = component('fine', { [ID]: 'other' });
    expect(await fine()).toBe('It has not been scanned yet.');
    await scan(reporting({}));
    expect(await fine()).toBe('No object matches its annotations.');
    entities[0] = component('fine', { [SELECTOR]: '(' });
    expect(await fine()).toContain('is invalid');
    entities.shift();
    expect(await fine()).toBeUndefined();
  });

  describe('with a few entities', () => {
    let replica;
    beforeEach(async () => {
      const cart = named('cart', TEAM_B);
      cart.metadata.title = 'Shopping Basket';
      cart.relations.push({ type: 'partOf', targetRef: 'system:default/shop' });
      replica = await start([named('api'), cart, named('db'), named('etl')]);
      const since = '2020-01-01T00:00:00Z';
      await scan(
        reporting(
          {
            api: report('healthy'),
            cart: degraded(
              finding('shared', { summary: 'As cart sees it.', since }),
              finding('own', critical),
            ),
            db: degraded(finding('shared', { summary: 'As db sees it.' })),
            etl: report('deleting', {
              deletion: { ...emptyReport.deletion, phase: 'blocked' },
            }),
          },
          [finding('stray', { code: 'zombie.app' })],
        ),
        { notChecked: [{ kind: 'Pod', reason: 'Forbidden in cart.' }] },
      );
    });

    it('filters and sorts', async () => {
      const [{ key }] = (await listCauses({ code: ['job.failed'] })).items;
      for (const [query, expected] of [
        [{}, 'etl cart db api'],
        [{ order: 'desc' }, 'api db cart etl'],
        [{ sort: 'name', order: 'desc' }, 'cart etl db api'],
        [{ sort: 'owner' }, 'api db etl cart'],
        [{ sort: 'system', order: 'desc' }, 'cart api db etl'],
        [{ mine: true }, 'cart'],
        [{ owner: ['Team-A'], health: ['healthy', 'degraded'] }, 'db api'],
        [{ system: ['shop'] }, 'cart'],
        [{ text: 'bASK' }, 'cart'],
        [{ text: 'default/db' }, 'db'],
        [{ text: 'default' }, ''],
        [{ text: '%' }, ''],
        [{ code: ['zombie.*'] }, 'cart'],
        [{ code: ['zombie'] }, ''],
        [{ cause: key }, 'cart db'],
        [{ deletion: ['blocked'] }, 'etl'],
        [{ cluster: ['two'] }, ''],
      ])
        expect([query, (await names(query)).join(' ')]).toEqual([
          query,
          expected,
        ]);
      expect((await page({ owner: ['team-a'], limit: 1 })).totals).toEqual({
        entities: 3,
        byHealth: expect.objectContaining({ healthy: 1, degraded: 1 }),
      });
    });

    it('heads a row, and its line of the export, with the finding that was asked for', async () => {
      const query = { code: ['job.failed'], text: 'cart' };
      expect((await page({ text: 'cart' })).items[0].worstFinding.id).toBe(
        'own',
      );
      expect((await page(query)).items).toMatchObject([
        { findingCount: 2, worstFinding: { id: 'shared' } },
      ]);
      expect(overviewToCsv(await overview.all(query, user))).toContain(
        '"As cart sees it.","job.failed"',
      );
    });

    it('counts the groups below an owner when asked to, also in a circle', async () => {
      const group = (name, child) => ({
        kind: 'Group',
        metadata: { name },
        relations: [{ type: 'parentOf', targetRef: `group:default/${child}` }],
      });
      entities.push(
        group('company', 'Shops'),
        group('shops', 'team-b'),
        group('team-b', 'shops'),
      );
      expect(await names({ owner: ['company'] })).toEqual([]);
      expect(await names({ owner: ['company'], childGroups: true })).toEqual([
        'cart',
      ]);
    });

    it('sorts and finds an entity of another namespace by the name that it shows', async () => {
      const other = named('zebra');
      other.metadata.namespace = 'billing';
      entities.push(other);
      await syncEntities(db, entities);
      expect(await names({ sort: 'name', limit: 2 })).toEqual(['api', 'zebra']);
      expect(await names({ text: 'billing/zebra' })).toEqual(['zebra']);
    });

    it('repeats and skips no row when one before the cursor goes', async () => {
      const first = await page({ sort: 'name', limit: 2 });
      entities.shift();
      await syncEntities(db, entities);
      const query = { sort: 'name', limit: 2, cursor: first.nextCursor };
      expect(await names(query)).toEqual(['etl', 'cart']);
      expect(await page(query)).toMatchObject({
        offset: 1,
        nextCursor: undefined,
      });
      await expect(page({ ...query, sort: 'owner' })).rejects.toThrow(
        'The cursor is not from this list',
      );
    });

    it('puts a silenced finding last, and leaves the health', async () => {
      await page();
      const until = new Date(Date.now() + HOUR).toISOString();
      await new SilenceStore(db).put({
        entityRef: 'component:default/cart',
        cluster: 'one',
        findingKey: hash('own'),
        silence: { reason: 'Known.', until, createdBy: 'a', createdAt: until },
      });
      expect((await page({ text: 'cart' })).items).toMatchObject([
        { health: 'degraded', worstFinding: { id: 'shared', silenced: false } },
      ]);
      expect((await listCauses()).items).toMatchObject([
        { id: 'shared', entityCount: 2 },
        { id: 'own', silenced: true },
      ]);
    });

    it.each(['reconciliation-health.health.read', 'catalog.entity.read'])(
      'leaves out an entity that a condition on %s hides',
      async permission => {
        const everything = async () =>
          JSON.stringify([
            await page(),
            await overview.all({}, user),
            await overview.facets(user),
            await listCauses(),
            await listCauses({ scope: 'no-entity' }),
          ]);
        const traces = /cart|team-b|shop|zombie\.orphan|2020-/;
        policy[permission] = ['api'];
        expect(await everything()).toMatch(traces);

        policy[permission] = ['cart'];
        expect(await everything()).not.toMatch(traces);
        expect((await page()).totals.entities).toBe(3);
        expect(await listCauses()).toMatchObject({
          total: 1,
          items: [{ summary: 'As db sees it.', entityCount: 1 }],
        });
        const { points } = await overview.trend({}, user);
        expect(points.at(-1)).toMatchObject({ critical: 0, warning: 1 });
      },
    );

    it('applies a condition to an entity once, and again when it changes', async () => {
      policy['reconciliation-health.health.read'] = ['cart'];
      await Promise.all([page(), page(), listCauses()]);
      entities[0].metadata.tags = ['restricted'];
      await page();
      expect(
        replica.permissions.authorize.mock.calls.map(([asked]) => asked.length),
      ).toEqual([4, 1]);
    });

    it('shows nothing to whom the catalog shows nothing', async () => {
      policy['catalog.entity.read'] = 'DENY';
      expect(await page()).toMatchObject({ totals: { entities: 0 } });
    });

    it('keeps findings without an entity, and gaps, for the platform', async () => {
      expect(await listCauses({ scope: 'no-entity' })).toMatchObject({
        items: [{ id: 'stray', entityCount: 0 }],
      });
      expect((await listCauses({ scope: 'no-entity', mine: true })).total).toBe(
        0,
      );
      expect((await overview.clusters(user)).items).toMatchObject([
        { name: 'one', stale: false, blindSpots: [{ kind: 'Pod' }] },
      ]);

      policy['reconciliation-health.platform.read'] = 'DENY';
      await expect(listCauses({ scope: 'no-entity' })).rejects.toThrow(
        'platform.read',
      );
      expect((await overview.clusters(user)).items).toEqual([
        {
          name: 'one',
          observedAt: expect.any(String),
          stale: false,
          scannable: true,
        },
      ]);
    });
  });

  it('counts each entity once in the trend, by its worst finding', async () => {
    await start([named('a'), named('b')]);
    const hour = Math.floor(Date.now() / HOUR) * HOUR;
    const at = hours => ({ now: hour - hours * HOUR + 1 });
    const [f, g] = [finding('f'), finding('g', critical)];
    await scan(reporting({ a: degraded(f), b: degraded(f) }), at(30));
    await scan(reporting({ a: degraded(f, g), b: degraded(f) }), at(20));
    await scan(reporting({ a: report('healthy'), b: degraded(f) }), at(10));

    const { points } = assertAsSpecified(
      'OverviewTrend',
      await overview.trend({ days: 7 }, user),
    );
    const counts = points.map(point => `${point.critical}/${point.warning}`);
    expect(Date.parse(points[0].at)).toBe(hour - 29 * HOUR);
    expect(counts.slice(0, 30)).toEqual([
      ...Array(10).fill('0/2'),
      ...Array(11).fill('1/1'),
      ...Array(9).fill('0/1'),
    ]);
  });

  it('shows one dead APIService behind forty components as one cause', async () => {
    const apps = Array.from({ length: 40 }, (_, index) => `app-${index + 10}`);
    await start(apps.map(name => named(name)));
    const lastTransitionTime = new Date(Date.now() - HOUR).toISOString();
    const failing = (type, reason) => ({
      conditions: [{ type, status: 'False', reason, lastTransitionTime }],
    });
    const api = {
      apiVersion: 'apiregistration.k8s.io/v1',
      kind: 'APIService',
      metadata: { name: 'v1beta1.metrics.k8s.io', uid: 'api' },
      status: failing('Available', 'MissingEndpoints'),
    };
    const autoscalers = apps.map(name => ({
      apiVersion: 'autoscaling/v2',
      kind: 'HorizontalPodAutoscaler',
      metadata: { name, namespace: name, uid: name, labels: { [ID]: name } },
      spec: {
        maxReplicas: 3,
        scaleTargetRef: { apiVersion: 'apps/v1', kind: 'Deployment', name },
      },
      status: failing('ScalingActive', 'FailedGetResourceMetric'),
    }));
    const objects = [api, ...autoscalers].map(object => slimObject(object));
    const evaluation = evaluate({ objects, coverage: [] }, { now: new Date() });
    await scan(
      reporting(
        Object.fromEntries(
          apps.map(app => [app, describeComponent(evaluation, { id: app })]),
        ),
      ),
    );

    const { items } = await listCauses();
    expect(items).toMatchObject([
      {
        code: 'api-service.unavailable',
        ref: { kind: 'APIService' },
        entityCount: 40,
      },
    ]);
    expect((await page({ cause: items[0].key })).totals.entities).toBe(40);
    expect((await listCauses({ scope: 'no-entity' })).items).toEqual([]);

    policy['reconciliation-health.health.read'] = apps.slice(0, -1);
    const seen = await listCauses();
    expect(seen.items).toMatchObject([{ entityCount: 1 }]);
    expect(JSON.stringify(seen).match(/app-\d+/g)).toEqual(['app-49']);
  });
});

it.each(['asc', 'desc'])('pages in %s order as it sorts', direction => {
  const items = Array.from({ length: 200 }, (_, index) => [
    ['', 'a', 'b', 'c'][(index * 7) % 4],
    String((index * 37) % 200),
  ]);
  const ordering = new Ordering('test', item => item, direction);
  for (const limit of [1, 7, 100]) {
    const paged = [];
    let cursor;
    do {
      const page = ordering.page(items, { limit, cursor });
      paged.push(...page.items);
      cursor = page.nextCursor;
    } while (cursor);
    expect(paged).toEqual(ordering.sort(items));
  }
});

it.each([
  ['=1+1', `"'=1+1"`],
  ['+1', `"'+1"`],
  ['-1', `"'-1"`],
  ['@SUM(A1)', `"'@SUM(A1)"`],
  ['＝1', `"'＝1"`],
  [' \t\r\n=1', `"'=1"`],
  ['a;=1', `"a;'=1"`],
  ['a\n=1', '"a =1"'],
  ['a",=1', '"a"",=1"'],
])('exports the title %j as text', (title, cell) => {
  const csv = overviewToCsv([
    { entityRef: 'a', title, clusters: [], findingCount: 0 },
  ]);
  expect(csv.split('\r\n')[1]).toContain(`"a",${cell},`);
});

describe('the routes', () => {
  let backend;
  const as = name => mockCredentials.user.header(`user:default/${name}`);
  const json = async (...args) => (await backend.get(...args)).json();
  beforeAll(async () => {
    // More than fit in one request to the permission backend.
    const many = Array.from({ length: 500 }, (_, i) => named(`other-${i}`));
    backend = await startBackend({
      db: await databases.init('SQLITE_3'),
      config: { permission: { enabled: true } },
      features: permissionFeatures,
      entities: [named('shop', TEAM_B), ...many],
    });
    await waitFor(
      'the catalog to be synced',
      async () => (await json('/overview')).totals.entities === 501,
    );
  });
  afterAll(() => backend.stop());

  it('reads lists, numbers and booleans from the query', async () => {
    for (const [query, count] of [
      ['owner=group:default/team-b', 1],
      ['owner=team-a&owner=group%3Adefault%2Fteam-b&limit=3', 3],
      ['health=unknown&mine=false&text=OTHER-49', 11],
      ['text=a+b%2Cc', 0],
      ['mine=true', 0],
    ])
      expect([query, (await json(`/overview?${query}`)).items.length]).toEqual([
        query,
        count,
      ]);
  });

  it('lets the permission backend apply a condition', async () => {
    const { items } = await json('/overview', as('shop-only'));
    expect(items.map(nameOf)).toEqual(['shop']);
  });

  it('exports a file', async () => {
    const response = await backend.get('/overview/export?sort=name&order=desc');
    expect(response.headers.get('content-type')).toContain('text/csv');
    const lines = (await response.text()).trim().split('\r\n');
    expect(lines).toHaveLength(502);
    expect(lines[1]).toMatch(/^"component:default\/shop",/);
  });

  it.each([
    '/overview',
    '/overview/facets',
    '/overview/trend',
    '/overview/export',
    '/causes',
    '/causes?scope=no-entity',
    '/clusters',
  ])('guards %s', async path => {
    const statusFor = async who => (await backend.get(path, who)).status;
    expect(await statusFor(as('mock'))).toBe(200);
    expect(await statusFor(mockCredentials.service.header())).toBe(200);
    expect(await statusFor(as('denied'))).toBe(403);
    expect(await statusFor('')).toBe(401);
  });

  it.each([
    ['cursor=nonsense', 'cursor'],
    ['owner=group:', 'owner'],
    ['health=fine', 'health'],
    ['limit=0', 'limit'],
  ])('refuses %s', async (query, word) => {
    expect(await json(`/overview?${query}`)).toMatchObject({
      error: { name: 'InputError', message: expect.stringContaining(word) },
    });
  });
});
