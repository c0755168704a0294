import { migratedDatabase } from '../__testUtils__/databases';
import { component, ID } from '../__testUtils__/fixtures';
import {
  appliedBy,
  conditionAt,
  deploymentWith,
  iso,
  manifest,
  MINUTE,
  nodeAt,
  podStatuses,
} from '../__testUtils__/manifestsAt';
import { startReaders, userNamed } from '../__testUtils__/startReaders';
import { startScans } from '../__testUtils__/startScans';
import { overviewToCsv } from '../overview/overviewToCsv';

jest.setTimeout(60_000);

const entities = ['shop', 'cart'].map(name => component(name, { [ID]: name }));
const user = userNamed('ann');
const born = Date.now() - 600 * MINUTE;
const configWith = (freezes = []) => ({
  reconciliationHealth: {
    clusters: [{ name: 'east' }, { name: 'west' }],
    environments: [
      {
        name: 'prod',
        clusters: ['east', 'west'],
        namespaces: ['*-prod'],
        actions: { freezes },
      },
      {
        name: 'preview',
        clusters: ['east'],
        namespaces: ['*-preview'],
        notify: false,
      },
    ],
  },
});

let db;
let scans;
let contents;
let readers;

async function start(config = configWith()) {
  db = await migratedDatabase('SQLITE_3');
  contents = { east: [], west: [] };
  scans = await startScans(db, { contents, entities, config });
  readers = startReaders(db, entities, {}, config);
  await scans.scan('east', 'west');
}
afterEach(async () => {
  await scans.stop();
  jest.restoreAllMocks();
  await db.destroy();
});

function webIn(namespace, behaviour = 'runs', labels = {}) {
  const pods = [{ born, status: podStatuses[behaviour](born, Date.now()) }];
  const objects = deploymentWith(`${namespace}/web`, born, pods, labels);
  for (const { metadata } of objects)
    metadata.labels[ID] = namespace.split('-')[0];
  return objects;
}

async function deploy(east, west = [], minutes = 0.5) {
  Object.assign(contents, {
    east: [nodeAt('node-0', 0), ...east],
    west: [nodeAt('node-0', 0), ...west],
  });
  await scans.pass(minutes, 'east', 'west');
}

const healthIn = async (name = 'shop') =>
  (await readers.healthOf(name, user)).environments?.map(
    one => `${one.name ?? 'elsewhere'}: ${one.health}`,
  );
const namesOf = ({ items }) =>
  items.map(({ entityRef, health }) => `${entityRef.split('/')[1]}: ${health}`);

it('tells a broken preview from production, wherever health is shown', async () => {
  await start();
  await deploy(
    [
      webIn('shop-preview', 'cannotPull'),
      webIn('shop-prod'),
      webIn('shop-tools'),
    ],
    [webIn('cart-prod')],
    5,
  );
  const { causes, filter, health, incidents, overview } = readers;
  const [prod, preview] = [
    { environment: ['prod'] },
    { environment: ['preview'] },
  ];

  expect(await healthIn()).toEqual([
    'prod: healthy',
    'preview: degraded',
    'elsewhere: healthy',
  ]);
  expect(await readers.healthOf('shop', user)).toMatchObject({
    health: 'degraded',
    findings: [{ environments: ['preview'] }],
  });
  const entity = await filter.entity(user, 'component:default/shop');
  expect(await health.read(entity, user, 'prod')).toMatchObject({
    health: 'healthy',
    findings: [],
  });
  expect(namesOf(await overview.page(prod, user))).toEqual([
    'cart: healthy',
    'shop: healthy',
  ]);
  expect(namesOf(await overview.page(preview, user))).toEqual([
    'shop: degraded',
  ]);
  expect(
    (await overview.page({ ...prod, health: ['degraded'] }, user)).totals
      .entities,
  ).toBe(0);
  expect(overviewToCsv(await overview.all({}, user), true)).toContain(
    '"prod: healthy, preview: degraded, elsewhere: healthy"',
  );
  expect((await overview.facets(user)).environment).toEqual([
    'prod',
    'preview',
  ]);
  for (const [query, count] of [
    [prod, 0],
    [preview, 1],
  ]) {
    expect((await causes.list(query, user)).total).toBe(count);
    expect((await incidents.list(query, user)).total).toBe(count);
    expect((await overview.trend(query, user)).points.at(-1).critical).toBe(
      count,
    );
  }
  for (const ask of [
    query => overview.page(query, user),
    query => incidents.list(query, user),
    () => health.read(entity, user, 'prd'),
  ])
    await expect(ask({ environment: ['prd'] })).rejects.toThrow(
      'There is no environment `prd`. There are `prod`, `preview`.',
    );
});

it('notifies of production, and not of an environment that has that off', async () => {
  await start();
  await deploy(
    [webIn('shop-preview', 'cannotPull'), webIn('shop-prod')],
    [],
    5,
  );
  expect(scans.notifications).toEqual([]);
  expect(scans.events).toMatchObject([
    { type: 'incident.opened', incident: { environments: ['preview'] } },
  ]);

  await deploy(
    [webIn('shop-preview', 'cannotPull'), webIn('shop-prod', 'cannotPull')],
    [],
    5,
  );

  expect(scans.notifications).toMatchObject([
    { description: 'It affects shop in prod, cluster east.' },
  ]);
});

it('does not blame production for a root that fails only through the preview', async () => {
  await start();
  const rootWith = (reason, message = '', status = 'False') =>
    manifest(
      'kustomize.toolkit.fluxcd.io/v1',
      'Kustomization',
      'flux-system/shop',
      born,
      {
        metadata: { labels: { [ID]: 'shop' } },
        spec: { wait: true },
        status: {
          observedGeneration: 1,
          conditions: [conditionAt(born, 'Ready', status, reason, message)],
          inventory: {
            entries: ['prod', 'preview'].map(name => ({
              id: `shop-${name}_web_apps_Deployment`,
              v: 'v1',
            })),
          },
        },
      },
    );
  const waiting = rootWith(
    'HealthCheckFailed',
    "health check failed after 5m0s: timeout waiting for: [Deployment/shop-preview/web status: 'InProgress']",
  );
  const members = behaviour => [
    webIn('shop-prod', 'runs', appliedBy(waiting)),
    webIn('shop-preview', behaviour, appliedBy(waiting)),
  ];

  await deploy([waiting, ...members('cannotPull')]);
  expect(await healthIn()).toEqual(['prod: healthy', 'preview: degraded']);

  const ready = rootWith('ReconciliationSucceeded', '', 'True');
  ready.status.inventory.entries.push({
    id: 'shop-preview_api_apps_Deployment',
    v: 'v1',
  });
  await deploy([ready, ...members('runs')], [], 5);
  expect((await readers.healthOf('shop', user)).findings).toMatchObject([
    { code: 'kustomization.member-missing' },
  ]);
  expect(await healthIn()).toEqual(['prod: healthy', 'preview: degraded']);

  await deploy([
    rootWith('BuildFailed', 'kustomize build failed'),
    ...members('runs'),
  ]);
  expect(await healthIn()).toEqual(['prod: degraded', 'preview: degraded']);
});

it('calls no environment healthy that an unread cluster or an earlier config leaves in doubt', async () => {
  await start();
  await deploy([webIn('shop-preview'), webIn('shop-prod')]);
  const renamed = configWith();
  renamed.reconciliationHealth.environments[0].name = 'live';
  expect(
    (await startReaders(db, entities, {}, renamed).healthOf('shop', user))
      .environments[0],
  ).toMatchObject({ name: 'live', health: 'unknown' });

  contents.west = new Error('Unreachable.');
  await scans.pass(3, 'east', 'west');

  expect(await healthIn()).toEqual(['prod: unknown', 'preview: healthy']);
});

it.each([
  [[], 'degraded'],
  [[{ from: iso(born), until: iso(Date.now() + 600 * MINUTE) }], 'suspended'],
])(
  'with the freezes %j, a trial that ended two hours ago leaves it %s',
  async (freezes, health) => {
    await start(configWith(freezes));
    const objects = webIn('shop-prod', 'cannotPull');
    objects[0].metadata.annotations = {
      'reconciliation-health/trial-until': iso(Date.now() - 120 * MINUTE),
    };

    await deploy([objects]);

    expect(await healthIn()).toEqual([`prod: ${health}`]);
  },
);

it('adds nothing where none is configured', async () => {
  await start({});
  await deploy([webIn('shop-prod', 'cannotPull')]);

  const answers = [
    await readers.healthOf('shop', user),
    await readers.overview.page({}, user),
    await readers.overview.facets(user),
  ];

  expect(answers[0].health).toBe('degraded');
  expect(JSON.stringify(answers)).not.toContain('"environment');
});
