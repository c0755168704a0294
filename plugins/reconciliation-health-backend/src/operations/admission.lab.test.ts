import { readdirSync } from 'node:fs';
import { catalogServiceMock } from '@backstage/plugin-catalog-node/testUtils';
import { kinds, startLab, waitFor } from 'reconciliation-health-lab';
import { databases } from '../__testUtils__/databases';
import { exampleKinds } from '../__testUtils__/exampleKinds';
import { CLUSTER, component, ID } from '../__testUtils__/fixtures';
import { ownedNamespace } from '../__testUtils__/labObjects';
import { decisions } from '../__testUtils__/permissionFeatures';
import { startActing } from '../__testUtils__/startActing';
import { startRecorder } from '../__testUtils__/startRecorder';

jest.setTimeout(240_000);

const ORIGIN = 'backstage.io/managed-by-origin-location';
const TEAM_B = 'group:default/team-b';
const urlOf = name => `https://git.example.com/${name}.yaml`;

function registered(name, { file = name, clusters = 'lab' } = {}) {
  const entity = component(name, {
    [ID]: name,
    [CLUSTER]: clusters,
    [ORIGIN]: `url:${urlOf(file)}`,
  });
  return { ...entity, metadata: { ...entity.metadata, uid: `uid-${name}` } };
}

// PostgreSQL where there is one.
const [databaseId] = databases.eachSupportedId().flat().sort();
const entities = [
  registered('zombie-app'),
  ...['shop-app', 'early', 'again', 'reused', 'returning', 'alone'].map(name =>
    registered(name),
  ),
  registered('listed', { file: 'early' }),
  registered('spread', { clusters: 'lab,production,unscanned' }),
];
const removedLocations = [];
const catalog = {
  queryEntities: request =>
    catalogServiceMock({ entities }).queryEntities(request),
  getLocationByRef: async ref => ({
    id: ref,
    type: 'url',
    target: ref.slice(4),
  }),
  removeLocationById: async id => removedLocations.push(id),
  removeEntityByUid: async uid =>
    entities.splice(
      entities.findIndex(({ metadata }) => metadata.uid === uid),
      1,
    ),
};

let lab;
let recorder;
let backend;
let owner;
let outsider;

beforeAll(async () => {
  lab = await startLab();
  recorder = await startRecorder(lab);
  backend = await startActing({
    lab,
    recorder,
    entities,
    catalog,
    db: await databases.init(databaseId),
    kinds: exampleKinds(),
    clusters: [
      { name: 'lab', kubeconfig: lab.kubeconfig('reader') },
      { name: 'unscanned', exclude: true },
    ],
  });
  owner = backend.as('owner');
  outsider = backend.as('outsider');
});

afterAll(async () => {
  await backend?.stop();
  await recorder?.stop();
  await lab?.stop();
});

const codesOf = notes => notes.map(({ code }) => code);
const ask = (user, name, action, options?) =>
  user.ask({ entityRef: `component:default/${name}`, action, options });
const start = (user, plan) =>
  user.confirm(plan, {
    acknowledged: plan.unknownEffects.map(({ name }) => name),
  });
const forbidden = words => ({
  statusCode: 403,
  body: { error: { message: expect.stringMatching(words) } },
});
const settings = (namespace, labels = { [ID]: namespace }) => ({
  ...kinds.configMap,
  metadata: { namespace, name: 'settings', labels },
});

async function succeed(user, planning) {
  const operation = await user.end(await start(user, await planning));
  expect([operation.state, operation.outcome]).toEqual([
    'succeeded',
    expect.any(String),
  ]);
  return operation;
}

async function decommissioned(name) {
  await lab.apply([ownedNamespace(name), settings(name)]);
  return succeed(owner, ask(owner, name, 'decommission'));
}

async function deleteNamespace(name) {
  const ref = { ...kinds.namespace, name };
  await lab.delete(ref);
  await waitFor(`${name} to go`, async () => !(await lab.get(ref)), 90_000);
}

it.concurrent(
  'shows a component as deleting and deleted, lists its data, and unreserves that when the namespace is deleted',
  async () => {
    const name = 'shop-app';
    await lab.runScenario(name);
    await backend.healthOnce(name, ({ health }) => health === 'healthy');
    const inPhase = phase =>
      backend.healthOnce(
        name,
        ({ clusters }) => clusters[0].deletion.phase === phase,
      );

    const plan = await ask(owner, name, 'decommission', { skipTeardown: true });
    const operation = await start(owner, plan);
    expect(await inPhase('deleting')).toMatchObject({ health: 'deleting' });
    expect(await owner.end(operation)).toMatchObject({ state: 'succeeded' });
    expect(await inPhase('deleted')).toMatchObject({
      health: 'deleting',
      findings: [],
    });
    expect(backend.audits).toContainEqual(
      expect.objectContaining({
        eventId: 'operation-start',
        operationId: operation.id,
        options: { skipTeardown: true },
      }),
    );

    const listedOnce = holds =>
      waitFor(
        `the data to satisfy ${holds}`,
        async () => {
          const { items } = await owner.retained({
            entityRef: `component:default/${name}`,
          });
          if (items.length !== 2 || !items.every(holds))
            throw new Error(JSON.stringify(items));
          return items.sort((a, b) => a.ref.kind.localeCompare(b.ref.kind));
        },
        60_000,
      );
    const [store, volume] = await listedOnce(
      item => item.reservedFor?.namespace === name,
    );
    expect([store, volume]).toMatchObject([
      { origin: { name: 'uploads' }, size: '16', stale: false },
      {
        origin: { name: 'models' },
        size: '5Gi',
        owners: ['group:default/team-a'],
      },
    ]);
    expect((await outsider.retained()).items).toEqual([]);
    const { nextCursor: cursor } = await backend
      .as('admin')
      .retained({ limit: 1 });
    expect(await backend.as('admin').retained({ cursor })).toEqual({
      items: [expect.anything()],
    });
    await expect(backend.as('denied').retained()).rejects.toMatchObject(
      forbidden(/retained-data\.read/),
    );

    await deleteNamespace(name);
    await listedOnce(item => !item.reservedFor);
    expect(
      (await lab.get({ ...kinds.volume, name: volume.ref.name })).status.phase,
    ).toBe('Released');
    expect(
      (await lab.get({ ...kinds.dataStore, name: store.ref.name })).spec
        .reservedFor,
    ).toBeUndefined();
    expect(readdirSync(lab.volumeDirectory(volume.ref.name))).toEqual([
      'model.txt',
    ]);
    for (const { ref } of [store, volume]) {
      expect(backend.audits).toContainEqual(
        expect.objectContaining({
          eventId: 'reservation-end',
          status: 'succeeded',
          target: `${ref.kind}/${ref.name}`,
        }),
      );
    }

    const purge = { action: 'purge-data', target: volume.ref };
    await expect(outsider.ask(purge)).rejects.toMatchObject(
      forbidden(/not listed as owners/),
    );
    await expect(backend.as('shop-only').ask(purge)).rejects.toMatchObject(
      forbidden(/action\.purge-data/),
    );
    await lab.apply([
      ownedNamespace('theirs', TEAM_B),
      ownedNamespace('archive'),
    ]);
    const reattach = namespace =>
      owner.ask({ ...purge, action: 'reattach-data', options: { namespace } });
    expect(codesOf((await reattach('theirs')).blockers)).toEqual([
      'namespace-not-yours',
    ]);
    const { id } = await succeed(owner, reattach('archive'));
    await expect(outsider.read(id)).rejects.toMatchObject(forbidden(/owners/));
    await lab.delete({
      ...kinds.claim,
      namespace: 'archive',
      name: volume.origin.name,
    });
    await listedOnce(
      ({ ref, origin }) =>
        ref.kind === 'DataStore' || origin.namespace === 'archive',
    );
  },
);

it.concurrent(
  'refuses a finalize before a decommission, and says nothing of the cluster',
  async () => {
    await lab.apply([ownedNamespace('early'), settings('early')]);
    const plan = await ask(outsider, 'early', 'finalize');
    expect(codesOf(plan.blockers)).toEqual(['not-deleted']);
    expect(JSON.stringify(plan)).not.toContain('settings');
    await expect(start(outsider, plan)).rejects.toMatchObject({
      statusCode: 409,
    });
  },
);

it.concurrent(
  'checks again for the owners alone, one operation at a time, and with no step left',
  async () => {
    await decommissioned('again');
    for (const action of ['decommission', 'finalize']) {
      const plan = await ask(outsider, 'again', action);
      expect(plan.blockers).toHaveLength(1);
      expect(JSON.stringify(plan)).not.toContain('settings');
    }

    const finalize = await ask(owner, 'again', 'finalize');
    const repeat = await start(
      owner,
      await ask(owner, 'again', 'decommission'),
    );
    await expect(start(owner, finalize)).rejects.toMatchObject({
      body: { operationId: repeat.id },
    });
    expect(await owner.end(repeat)).toMatchObject({ state: 'succeeded' });
    await expect(outsider.read(repeat.id)).rejects.toMatchObject(
      forbidden(/owners/),
    );

    await succeed(owner, ask(owner, 'again', 'finalize'));
    expect(
      await lab.get({ ...kinds.namespace, name: 'again' }),
    ).toBeUndefined();
    expect(
      (await succeed(owner, ask(owner, 'again', 'finalize'))).steps,
    ).toEqual([]);
  },
);

it.concurrent(
  'leaves a namespace and a name that another team has taken, even for an admin',
  async () => {
    await decommissioned('reused');
    await deleteNamespace('reused');
    const admin = backend.as('admin');
    await lab.apply(ownedNamespace('reused', TEAM_B));
    expect(await ask(admin, 'reused', 'finalize')).toMatchObject({
      blockers: [],
      removes: [],
    });

    await lab.apply(settings('reused', {}));
    await succeed(owner, ask(owner, 'reused', 'decommission'));
    expect(
      (await succeed(admin, ask(admin, 'reused', 'finalize'))).removes,
    ).toEqual([]);
    expect(
      await lab.get({
        ...kinds.configMap,
        namespace: 'reused',
        name: 'settings',
      }),
    ).toBeDefined();
  },
);

it.concurrent(
  'does not forget a member that came back, however often it is asked',
  async () => {
    await decommissioned('returning');
    await lab.apply(settings('returning', {}));
    for (const _ of [1, 2]) {
      expect(
        codesOf((await ask(owner, 'returning', 'finalize')).blockers),
      ).toEqual(['not-deleted']);
      const repeat = await start(
        owner,
        await ask(owner, 'returning', 'decommission'),
      );
      expect(await owner.end(repeat)).toMatchObject({
        state: 'failed',
        outcome: expect.stringContaining('settings'),
      });
    }

    await lab.apply(settings('returning', { [ID]: 'another' }));
    await succeed(owner, ask(owner, 'returning', 'decommission'));
    expect(await ask(owner, 'returning', 'finalize')).toMatchObject({
      blockers: [],
      removes: [],
    });
  },
);

describe('unregistering', () => {
  const unregister = (user, name) =>
    ask(user, name, 'finalize', { unregister: true });

  it.concurrent(
    'needs the catalog’s permission twice, takes a lone location, and leaves the record',
    async () => {
      await decommissioned('alone');
      const keeper = backend.as('keeper');
      const plan = await unregister(keeper, 'alone');
      decisions['user:default/keeper'] = ({ name }) => ({
        result: name === 'catalog.entity.delete' ? 'DENY' : 'ALLOW',
      });
      const refusal = forbidden(/catalog\.entity\.delete/);
      await expect(unregister(keeper, 'alone')).rejects.toMatchObject(refusal);
      await expect(start(keeper, plan)).rejects.toMatchObject(refusal);

      // Without the location it is another plan.
      decisions['user:default/keeper'] = ({ name }) => ({
        result: name === 'catalog.location.delete' ? 'DENY' : 'ALLOW',
      });
      await expect(start(keeper, plan)).rejects.toMatchObject({
        name: 'PlanChangedError',
      });

      delete decisions['user:default/keeper'];
      const { id } = await succeed(keeper, plan);
      expect(removedLocations).toContain(`url:${urlOf('alone')}`);
      expect(entities.map(({ metadata }) => metadata.name)).not.toContain(
        'alone',
      );
      expect((await keeper.listOwn()).items).toMatchObject([
        { id, action: 'finalize' },
      ]);
      expect((await outsider.listOwn()).items).toEqual([]);
    },
  );

  it.concurrent(
    'leaves a location that holds another entity, and warns',
    async () => {
      await decommissioned('listed');
      const { warnings } = await succeed(owner, unregister(owner, 'listed'));
      expect(warnings).toContainEqual({
        code: 'entity-comes-back',
        message: expect.stringMatching(/^The catalog will bring.*early\.yaml/),
      });
      expect(removedLocations).not.toContain(`url:${urlOf('early')}`);
    },
  );

  it.concurrent(
    'is blocked while another cluster may have objects',
    async () => {
      await decommissioned('spread');
      expect(await unregister(owner, 'spread')).toMatchObject({
        blockers: [
          {
            code: 'in-other-cluster',
            message: expect.stringContaining('production'),
          },
          {
            code: 'in-other-cluster',
            message: expect.stringContaining('unscanned'),
          },
        ],
        steps: [],
      });
      expect(await ask(owner, 'spread', 'finalize')).toMatchObject({
        blockers: [],
        warnings: expect.arrayContaining([
          {
            code: 'cluster-not-covered',
            message: expect.stringContaining('`unscanned` is excluded'),
          },
        ]),
      });
    },
  );
});

// Last, because its data would be in the others' lists.
it('says that the stuck zombie-app is deleted after its decommission, and after finalize', async () => {
  const name = 'zombie-app';
  await lab.runScenario(name);
  const deletionOnce = async holds => {
    const { clusters } = await backend.healthOnce(name, health =>
      holds(health.clusters[0].deletion),
    );
    return clusters[0].deletion;
  };
  await deletionOnce(({ phase }) => phase !== 'active');

  const { id } = await succeed(owner, ask(owner, name, 'decommission'));
  const deleted = {
    phase: 'deleted',
    deletedBy: 'user:default/owner',
    operationId: id,
    data: expect.arrayContaining([
      expect.objectContaining({ origin: `${name}/models`, state: 'retained' }),
    ]),
  };
  expect(await deletionOnce(({ deletedBy }) => deletedBy)).toMatchObject(
    deleted,
  );
  await succeed(owner, ask(owner, name, 'finalize'));
  expect(await deletionOnce(({ finalizedAt }) => finalizedAt)).toMatchObject(
    deleted,
  );
});
