import { databases, migratedDatabase } from '../../__testUtils__/databases';
import { CLUSTER, component, ID } from '../../__testUtils__/fixtures';
import { startScans } from '../../__testUtils__/startScans';
import { SilenceStore } from '../../database/SilenceStore';
import { hash } from '../../util/hash';

jest.setTimeout(120_000);

const LONG_AGO = new Date(Date.now() - 3_600_000).toISOString();
const APP = 'argocd/app-name';
const UNREACHABLE = new Error('Unreachable.');

const object = (
  apiVersion,
  kind,
  namespace,
  name,
  { metadata = {}, ...rest },
) => ({
  apiVersion,
  kind,
  metadata: {
    namespace,
    name,
    uid: name,
    generation: 1,
    creationTimestamp: LONG_AGO,
    ...metadata,
  },
  ...rest,
});
const application = (
  health,
  { name = 'shop', to = 'spoke', status = {} } = {},
) =>
  object('argoproj.io/v1alpha1', 'Application', 'argocd', name, {
    spec: { project: 'default', destination: { name: to } },
    status: {
      sync: { status: 'Synced' },
      health: { status: health, lastTransitionTime: LONG_AGO },
      resources:
        name === 'shop'
          ? [
              {
                group: 'apps',
                kind: 'Deployment',
                namespace: 'shop',
                name: 'web',
              },
            ]
          : [],
      ...status,
    },
  });
const web = ready =>
  object('apps/v1', 'Deployment', 'shop', 'web', {
    metadata: {
      labels: { [ID]: 'shop' },
      annotations: {
        'argocd.argoproj.io/tracking-id': 'shop:apps/Deployment:shop/web',
      },
    },
    spec: { replicas: 1 },
    status: {
      observedGeneration: 1,
      replicas: 1,
      updatedReplicas: 1,
      readyReplicas: ready,
      availableReplicas: ready,
    },
  });
const badImage = [
  web(0),
  object('v1', 'Pod', 'shop', 'web-1', {
    metadata: {
      ownerReferences: [
        {
          apiVersion: 'apps/v1',
          kind: 'Deployment',
          name: 'web',
          uid: 'web',
          controller: true,
        },
      ],
    },
    spec: {
      nodeName: 'node',
      containers: [{ name: 'main', image: 'web:typo' }],
    },
    status: {
      phase: 'Pending',
      conditions: [
        { type: 'Ready', status: 'False', lastTransitionTime: LONG_AGO },
      ],
      containerStatuses: [
        { name: 'main', state: { waiting: { reason: 'ImagePullBackOff' } } },
      ],
    },
  }),
];
const entities = [
  component('by-app', { [APP]: 'shop' }),
  component('on-hub', { [APP]: 'shop', [CLUSTER]: 'hub' }),
  component('on-spoke', { [APP]: 'shop', [CLUSTER]: 'spoke' }),
  component('by-label', { [ID]: 'shop' }),
];

describe.each(databases.eachSupportedId())('on %s', id => {
  let db;
  let scans;
  let contents;

  async function start(given) {
    db = await migratedDatabase(id);
    contents = given;
    scans = await startScans(db, { contents, entities });
  }
  afterEach(async () => {
    await scans.stop();
    jest.restoreAllMocks();
  });

  const findingsOf = async name =>
    (await scans.health(name)).findings.map(
      ({ cluster, code }) => `${cluster} ${code}`,
    );
  function expectOneIncidentThatGotWorse() {
    expect(scans.sent).toEqual([
      expect.stringMatching(/^Application shop is degraded/),
      'Now critical: The image web:typo cannot be pulled.',
      'Spreading: The image web:typo cannot be pulled.',
    ]);
    expect(new Set(scans.events.map(({ incident }) => incident.id)).size).toBe(
      1,
    );
  }
  const historyOf = async name =>
    (await scans.history(name)).map(
      ({ code, resolvedAt }) => `${code} ${resolvedAt ? 'ended' : 'open'}`,
    );

  it.each([
    ['hub', 'spoke'],
    ['spoke', 'hub'],
  ])(
    'tells of one finding once, when the %s is scanned first',
    async (...order) => {
      await start({ hub: [application('Degraded')], spoke: badImage });
      await scans.scan(order[0], order[0]);
      await scans.pass(3, ...order);
      await scans.stop();
      await scans.pass(1, ...order.reverse());

      for (const { metadata } of entities) {
        expect(await scans.health(metadata.name)).toMatchObject({
          health: 'degraded',
          findings: [
            {
              cluster: 'spoke',
              chain: [
                { kind: 'Application', cluster: 'hub' },
                { kind: 'Deployment' },
                { kind: 'Pod' },
              ],
            },
          ],
        });
        expect(await historyOf(metadata.name)).toEqual(['pod.image-pull open']);
      }

      // Argo CD notices the repair later than the spoke's scan does.
      contents.spoke = [web(1)];
      await scans.scan('spoke', 'hub', 'spoke');
      contents.hub = [application('Healthy')];
      await scans.pass(3, ...order);
      expect(await scans.health('by-app')).toMatchObject({ health: 'healthy' });
      expect(await historyOf('by-app')).toEqual(['pod.image-pull ended']);
      expect(await db('findings').pluck('code')).toEqual(['pod.image-pull']);
      expect(scans.sent).toEqual([
        expect.stringContaining('web:typo'),
        expect.stringMatching(/^Resolved/),
      ]);
    },
  );

  it('lets the hub speak for a spoke that cannot be read, until the spoke has the cause', async () => {
    await start({ hub: [application('Degraded')], spoke: UNREACHABLE });
    await scans.pass(5, 'hub', 'spoke');
    expect(await findingsOf('by-app')).toEqual(['hub application.unhealthy']);
    expect(scans.sent).toHaveLength(1);

    contents.spoke = badImage;
    await scans.scan('spoke');
    expect(await findingsOf('by-app')).toEqual(['spoke pod.image-pull']);
    await scans.pass(3, 'spoke', 'hub');

    contents.spoke = UNREACHABLE;
    await scans.stop();
    await scans.pass(5, 'spoke', 'hub');
    expect(await findingsOf('by-app')).toEqual(['spoke pod.image-pull']);
    expect(await historyOf('by-app')).toEqual(['pod.image-pull open']);
    expectOneIncidentThatGotWorse();
  });

  it('keeps a finding that no member explains through the spoke’s outage, and joins it to a later cause', async () => {
    await start({ hub: [application('Degraded')], spoke: [web(1)] });
    await scans.pass(3, 'hub', 'spoke');
    contents.spoke = UNREACHABLE;
    await scans.pass(3, 'spoke', 'hub');
    expect(await findingsOf('on-spoke')).toEqual([
      'spoke application.unhealthy',
    ]);

    contents.spoke = badImage;
    await scans.pass(3, 'spoke', 'hub');
    expect(await historyOf('by-app')).toEqual(['pod.image-pull open']);
    expectOneIncidentThatGotWorse();
  });

  it('resolves nothing while the hub’s Applications cannot be read', async () => {
    await start({ hub: [application('Degraded')], spoke: [web(1)] });
    await scans.scan('hub', 'spoke');
    await scans.stop();
    contents.hub = { unread: ['Application'] };
    await scans.scan('hub', 'spoke');
    expect(await historyOf('by-app')).toEqual(['application.unhealthy open']);

    contents.hub = [];
    await scans.pass(3, 'hub', 'spoke');
    expect(await historyOf('by-app')).toEqual(['application.unhealthy ended']);
  });

  it('never takes the hub’s word for the members', async () => {
    await start({ hub: [], spoke: [web(1)] });
    await scans.scan('hub', 'spoke');
    contents.hub = [application('Healthy')];
    await scans.scan('hub');
    expect(await scans.health('on-hub')).toMatchObject({
      health: 'unknown',
      selection: { state: 'pending' },
    });

    await scans.scan('spoke');
    expect(await scans.health('on-hub')).toMatchObject({
      health: 'healthy',
      clusters: [
        { name: 'hub', objectCount: 1, deploysTo: ['spoke'] },
        { name: 'spoke', objectCount: 1, deployedFrom: ['hub'] },
      ],
    });

    contents.spoke = UNREACHABLE;
    await scans.scan('spoke', 'hub');
    expect(await scans.health('on-hub')).toMatchObject({ health: 'unknown' });
  });

  it('raises a zombie only with the hub’s proof, and resolves none without it', async () => {
    const ownArgo = application('Healthy', { name: 'own', to: 'in-cluster' });
    await start({
      hub: [application('Healthy', { to: 'no-such-name' })],
      spoke: [ownArgo, web(1)],
    });
    await scans.pass(2, 'spoke');
    await scans.pass(2, 'hub', 'spoke');
    contents.hub = UNREACHABLE;
    await scans.pass(2, 'hub', 'spoke');
    expect(await historyOf('by-label')).toEqual([]);

    contents.hub = [application('Healthy', { name: 'other' })];
    await scans.pass(2, 'hub', 'spoke');
    contents.hub = UNREACHABLE;
    await scans.pass(2, 'hub', 'spoke');
    expect(await historyOf('by-label')).toEqual(['zombie.workload open']);
  });

  it('shares the end of a Kustomization’s pass, and no later pass that changes nothing', async () => {
    const whenReadyIs = async status => {
      contents.hub = [
        object(
          'kustomize.toolkit.fluxcd.io/v1',
          'Kustomization',
          'shop',
          'shop',
          {
            spec: { kubeConfig: { secretRef: { name: 'spoke' } } },
            status: {
              observedGeneration: 1,
              conditions: [{ type: 'Ready', status }],
            },
          },
        ),
      ];
      await scans.scan('hub');
      const { shared } = await db('shared_objects').first();
      return JSON.parse(shared).object.status.conditions[0].status;
    };
    await start({ hub: [], spoke: [] });
    expect(await whenReadyIs('Unknown')).toBe('Unknown');
    expect(await whenReadyIs('True')).toBe('True');
    expect(await whenReadyIs('Unknown')).toBe('True');
  });

  it('keeps a silence on the finding, whichever cluster is stale', async () => {
    await start({ hub: [application('Degraded')], spoke: badImage });
    await scans.scan('hub', 'spoke');
    const [{ cluster, id: findingId }] = (await scans.health('by-app'))
      .findings;
    const [until, createdAt] = [Date.now() + 3_600_000, Date.now()].map(time =>
      new Date(time).toISOString(),
    );
    const silence = {
      reason: 'Known',
      createdBy: 'user:default/a',
      until,
      createdAt,
    };
    for (const entity of entities)
      await new SilenceStore(db).put({
        entityRef: `component:default/${entity.metadata.name}`,
        cluster,
        findingKey: hash(findingId),
        silence,
      });
    const whole = { ...contents };
    for (const name of ['hub', 'spoke']) {
      Object.assign(contents, whole, { [name]: UNREACHABLE });
      await scans.pass(3, 'hub', 'spoke');
      expect((await scans.health('by-app')).findings).toMatchObject([
        { silence },
      ]);
    }
    expect(scans.sent).toEqual([]);
  });

  it('writes only the root that has changed, and for a quiet hub only that it was read', async () => {
    const hubAt = (reconciledAt, health) => [
      application(health, { status: { reconciledAt } }),
      application('Healthy', { name: 'second', status: { reconciledAt } }),
      application('Healthy', {
        name: 'third',
        to: 'far',
        status: { reconciledAt },
      }),
    ];
    const justNow = () => new Date(Date.now()).toISOString();
    await start({ hub: hubAt(justNow(), 'Healthy'), spoke: [web(1)], far: [] });
    await scans.pass(1, 'hub', 'spoke', 'far');
    expect(await db('shared_objects').orderBy('spoke').pluck('spoke')).toEqual([
      'far',
      'spoke',
      'spoke',
    ]);

    const writes = [];
    db.on('query', ({ sql, bindings }) => {
      const table = /^(?:insert into|update|delete from) .(\w+)/.exec(sql)?.[1];
      if (table && !['clusters', 'leases'].includes(table))
        writes.push({ table, bindings });
    });
    await scans.stop();
    contents.hub = hubAt(justNow(), 'Healthy');
    await scans.scan('hub', 'spoke', 'far');
    expect(writes).toEqual([]);

    contents.hub = hubAt(justNow(), 'Suspended');
    await scans.scan('hub');
    const shared = writes
      .filter(({ table }) => table === 'shared_objects')
      .flatMap(({ bindings }) => bindings);
    expect(shared.filter(value => value.includes('findingIds'))).toEqual([
      expect.stringContaining('Suspended'),
    ]);
  });
});
