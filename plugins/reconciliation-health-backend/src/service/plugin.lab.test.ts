import { AsyncLocalStorage } from 'node:async_hooks';
import { subscribe, unsubscribe } from 'node:diagnostics_channel';
import {
  coreServices,
  createBackendPlugin,
} from '@backstage/backend-plugin-api';
import { mockCredentials } from '@backstage/backend-test-utils';
import kubernetesPlugin from '@backstage/plugin-kubernetes-backend';
import {
  CHANGE_SIGNAL_CHANNEL,
  clustersToDecommission,
} from 'backstage-plugin-reconciliation-health-common';
import {
  freePort,
  kinds,
  podScript,
  startLab,
  waitFor,
} from 'reconciliation-health-lab';
import { authStrategies } from '../__testUtils__/authStrategies';
import { databases } from '../__testUtils__/databases';
import { CLUSTER, component, ID, NAMESPACE } from '../__testUtils__/fixtures';
import { listen } from '../__testUtils__/listen';
import {
  decisions,
  permissionFeatures,
} from '../__testUtils__/permissionFeatures';
import { rulesModule } from '../__testUtils__/rulesModule';
import { startActing } from '../__testUtils__/startActing';
import { assertAsSpecified, startBackend } from '../__testUtils__/startBackend';
import { startRecorder } from '../__testUtils__/startRecorder';
import { hash } from '../util/hash';

jest.setTimeout(120_000);

const ENV_SECRET = 'env-value-that-must-stay-in-the-cluster';
const namespace = 'shop';
// PostgreSQL where there is one.
const [databaseId] = databases.eachSupportedId().flat().sort();
const isHealthy = body => body.health === 'healthy';
const hasFailedJob = body => body.findings.some(f => f.code === 'job.failed');

let lab;
let db;
const running = [];

async function start(reconciliationHealth, entities, rest = {}) {
  const config = { reconciliationHealth, ...rest.config };
  const backend = await startBackend({ ...rest, db, entities, config });
  running.push(backend);
  return backend;
}

function direct(name = 'lab', token = lab.token('reader')) {
  return { name, url: lab.url, caData: lab.caData, token };
}

async function runJob(name, id, exitCode) {
  const labels = id ? { [ID]: id } : {};
  const annotations = podScript({ 'exit-code': exitCode, 'run-seconds': 0 });
  const containers = [
    {
      name: 'main',
      image: 'task',
      env: [{ name: 'SETTING', value: ENV_SECRET }],
    },
  ];
  const template = {
    metadata: { annotations },
    spec: { restartPolicy: 'Never', containers },
  };
  await lab.apply([
    {
      ...kinds.job,
      metadata: { name, namespace, labels },
      spec: { backoffLimit: 0, template },
    },
  ]);
  const ref = { ...kinds.job, namespace, name };
  await waitFor(`${name} to end`, async () =>
    (
      await lab.get(ref)
    ).status.conditions?.some(c => ['Complete', 'Failed'].includes(c.type)),
  );
  return () => lab.delete(ref, { propagationPolicy: 'Background' });
}

beforeAll(async () => {
  lab = await startLab({ without: ['flux', 'argo'] });
  const annotations = {
    'reconciliation-health/owners': 'group:default/team-a',
  };
  await lab.apply([
    { ...kinds.namespace, metadata: { name: namespace, annotations } },
  ]);
  await Promise.all([
    runJob('fine', 'fine', 0),
    runJob('broken', 'broken', 1),
    runJob('nobodys', '', 1),
  ]);
}, 300_000);
beforeEach(async () => {
  db = await databases.init(databaseId);
});
afterEach(() => Promise.all(running.splice(0).map(backend => backend.stop())));
afterAll(() => lab?.stop());

const fine = component('fine', { [ID]: 'fine' });
const broken = component('broken', { [ID]: 'broken' });

function withKubernetesPlugin(...more) {
  const { name, url, caData, token } = direct();
  const clusters = [
    {
      name,
      url,
      caData,
      authProvider: 'serviceAccount',
      serviceAccountToken: token,
    },
    ...more,
  ];
  const kubernetes = {
    serviceLocatorMethod: { type: 'multiTenant' },
    clusterLocatorMethods: [{ type: 'config', clusters }],
  };
  return { features: [kubernetesPlugin], config: { kubernetes } };
}

it.each([
  ['a token', () => [[direct()]]],
  [
    'a kubeconfig',
    () => [[{ name: 'lab', kubeconfig: lab.kubeconfig('reader') }]],
  ],
  ['the Kubernetes plugin', () => [undefined, withKubernetesPlugin()]],
])(
  'follows a Job that fails and is removed, through %s, and leaks no secret',
  async (way, setUp) => {
    const [clusters, rest] = setUp();
    // Only a watch event can be this quick.
    const backend = await start(
      { clusters, schedule: { frequency: { hours: 1 } } },
      [fine],
      rest,
    );
    await backend.healthOnce('fine', isHealthy);

    const name = `migrate-${way.length}`;
    const remove = await runJob(name, 'fine', 3);
    const failed = await backend.healthOnce('fine', hasFailedJob);
    expect(failed).toMatchObject({
      health: 'degraded',
      findings: [{ code: 'job.failed', cluster: 'lab' }],
      clusters: [{ name: 'lab', stale: false, scannable: true }],
    });

    await remove();
    expect((await backend.healthOnce('fine', isHealthy)).findings).toEqual([]);
    const rows = await db('findings');
    const rowsOf = job =>
      rows.filter(
        row => row.code === 'job.failed' && row.finding.includes(job),
      );
    expect(rowsOf(name).map(row => Number(row.first_seen_at))).toEqual([
      Date.parse(failed.findings[0].firstSeenAt),
    ]);
    expect(rowsOf(name)[0].resolved_at).not.toBeNull();
    expect(rowsOf('nobodys')).toMatchObject([{ resolved_at: null }]);
    expect(backend.signals).toContainEqual({
      recipients: { type: 'broadcast' },
      channel: CHANGE_SIGNAL_CHANNEL,
      message: {},
    });

    const everything = JSON.stringify([
      failed,
      backend.logs,
      rows,
      await db('reports'),
      await db('clusters'),
    ]);
    expect(everything).not.toContain(ENV_SECRET);
    expect(everything).not.toContain(lab.token('reader'));
  },
);

it('rewrites nothing while nothing changes, nor after a restart', async () => {
  const config = {
    clusters: [direct()],
    schedule: { frequency: { milliseconds: 300 } },
  };
  const first = await start(config, [fine, broken]);
  await first.healthOnce('fine', isHealthy);
  const { findings } = await first.healthOnce('broken', hasFailedJob);
  const writes = [];
  db.on(
    'query',
    ({ sql }) =>
      /^(insert into|update|delete from) .(findings|reports|entities)/.test(
        sql,
      ) && writes.push(sql),
  );

  const observedAfter = time => body =>
    Date.parse(body.clusters[0].observedAt) > time;
  await first.healthOnce('broken', observedAfter(Date.now()));
  await first.stop();
  const second = await start(config, [fine, broken]);
  expect(
    (await second.healthOnce('broken', observedAfter(Date.now()))).findings,
  ).toEqual(findings);
  expect(writes).toEqual([]);
});

it('is not held up by a dead, a hanging and a per-user cluster, and calls nothing healthy that they could hold', async () => {
  const [dead, hanging] = [await listen(), await listen()];
  await dead.close();
  const at = (name, { port }) => ({
    name,
    url: `https://127.0.0.1:${port}`,
    token: 'unused',
  });
  const perUser = { name: 'per-user', url: lab.url, authProvider: 'google' };
  const pinned = component('pinned', { [ID]: 'fine', [CLUSTER]: 'lab' });
  try {
    const backend = await start(
      {
        clusters: [
          at('dead', dead),
          at('hanging', hanging),
          { name: 'excluded', exclude: true },
        ],
      },
      [fine, broken, pinned],
      withKubernetesPlugin(perUser, { ...perUser, name: 'excluded' }),
    );
    await backend.healthOnce('pinned', isHealthy);
    await backend.healthOnce('broken', hasFailedJob);
    expect(
      await backend.healthOnce(
        'fine',
        body => body.clusters[0].error && body.clusters[2].objectCount,
      ),
    ).toMatchObject({
      health: 'unknown',
      clusters: [
        { name: 'dead', stale: true, observedAt: null, scannable: true },
        { name: 'hanging', stale: true, observedAt: null, scannable: true },
        { name: 'lab', stale: false, health: 'healthy' },
        {
          name: 'per-user',
          scannable: false,
          error: expect.stringContaining('reconciliationHealth.clusters'),
        },
      ],
    });
  } finally {
    await hanging.close();
  }
});

describe('the set-up', () => {
  const read = async (backend, path, schema, user?) => {
    const header = user && mockCredentials.user.header(`user:default/${user}`);
    const response = await backend.get(`/setup${path}`, header);
    return response.ok
      ? assertAsSpecified(schema, await response.json())
      : response.status;
  };
  const overview = (backend, user?) => read(backend, '', 'SetupOverview', user);
  const check = (backend, name, user?) =>
    read(backend, `/cluster?name=${name}`, 'ClusterSetup', user);
  const faultsOf = ({ connection, reading, actions, entities }) =>
    [connection, reading, actions, entities]
      .flatMap(({ gaps }) => gaps)
      .filter(({ level }) => level !== 'note')
      .map(({ code }) => code);

  it('tells each cluster’s trouble from the others’, without waiting for one that hangs', async () => {
    const hanging = await listen();
    running.push({ stop: hanging.close });
    const proxied = (name, rest) => ({
      name,
      url: lab.url,
      caData: lab.caData,
      authProvider: 'serviceAccount',
      serviceAccountToken: lab.token('actor'),
      ...rest,
    });
    const backend = await start(
      {
        clusters: [
          { ...direct('hanging'), url: `https://127.0.0.1:${hanging.port}` },
          { name: 'no-file', kubeconfig: `${lab.dir}/nothing` },
          { name: 'gone' },
        ],
        actions: {
          clusters: [direct('lab'), direct('lba', lab.token('actor'))],
        },
      },
      [fine, component('idle', { [ID]: 'idle' })],
      withKubernetesPlugin(
        proxied('closed', { url: `https://127.0.0.1:${await freePort()}` }),
        proxied('untrusted', { caData: undefined }),
        proxied('expired', { serviceAccountToken: 'a-token-that-has-expired' }),
        proxied('per-user', { authProvider: 'google' }),
      ),
    );
    await backend.healthOnce('fine', ({ clusters }) =>
      clusters.some(({ objectCount }) => objectCount > 0),
    );

    let isHanging = true;
    const slow = check(backend, 'hanging').finally(() => (isHanging = false));
    const { clusterNames, catalog } = await overview(backend);
    const answers = await Promise.all(
      clusterNames
        .filter(name => name !== 'hanging')
        .map(name => check(backend, name)),
    );
    expect(isHanging).toBe(true);
    answers.push(await slow);

    expect(
      Object.fromEntries(answers.map(one => [one.name, faultsOf(one)])),
    ).toEqual({
      closed: ['cluster.refused'],
      expired: ['cluster.unauthorized'],
      gone: ['cluster.missing'],
      hanging: ['cluster.timeout'],
      lab: ['actions.shared-account', 'actions.none-allowed'],
      lba: [
        'cluster.not-scanned',
        'actions.no-encryption-key',
        'actions.cluster-not-compared',
      ],
      'no-file': ['cluster.credential-unusable'],
      'per-user': ['cluster.user-only'],
      untrusted: ['cluster.tls'],
    });
    // One of the others could hold it.
    expect(catalog.gaps).toMatchObject([{ code: 'entities.not-searched' }]);
    for (const token of [
      lab.token('reader'),
      lab.token('actor'),
      'a-token-that',
    ])
      expect(JSON.stringify(answers)).not.toContain(token);
    expect(await check(backend, 'nothing')).toBe(404);
  });

  it('finds no fault in a sound one, writes nothing, and tells a user of no entity that is hidden from them', async () => {
    const recorder = await startRecorder(lab);
    running.push(recorder);
    const recorded = token => [
      { name: 'lab', url: recorder.url, skipTLSVerify: true, token },
    ];
    // Only the basic permissions, and the entity `shop`.
    decisions['user:default/narrow'] = permission =>
      permission.resourceType &&
      decisions['user:default/shop-only'](permission);
    const backend = await start(
      {
        clusters: recorded(lab.token('reader')),
        actions: {
          encryptionKey: 'a key that is long enough for the tests',
          clusters: recorded(lab.token('actor')),
        },
      },
      [
        component('shop', { [ID]: 'fine' }),
        broken,
        component('idle', { [ID]: 'idle' }),
      ],
      {
        features: permissionFeatures,
        config: { permission: { enabled: true } },
      },
    );
    await waitFor('every entity to be searched for', async () => {
      const { catalog } = await overview(backend);
      return catalog.annotated === 3 && catalog.status === 'ok';
    });

    // The scanner goes on writing, so only what a request sets off counts.
    const serving = new AsyncLocalStorage();
    const onRequest = ({ request }) => serving.enterWith(request.url);
    const statements = [];
    subscribe('http.server.request.start', onRequest);
    db.on('query', ({ sql }) => {
      if (serving.getStore()?.includes('/setup')) statements.push(sql);
    });
    const reviews = new Set();
    recorder.interceptReview = ({ path }) => void reviews.add(path);
    const [whole, cluster] = [
      await overview(backend),
      await check(backend, 'lab'),
    ];
    unsubscribe('http.server.request.start', onRequest);

    expect(new Set(statements.map(sql => sql.split(' ')[0]))).toEqual(
      new Set(['select']),
    );
    expect(recorder.writes).toEqual([]);
    expect(reviews).toEqual(
      new Set([
        '/apis/authentication.k8s.io/v1/selfsubjectreviews',
        '/apis/authorization.k8s.io/v1/selfsubjectrulesreviews',
      ]),
    );
    expect(cluster).toMatchObject({
      status: 'ok',
      reading: { unread: [] },
      actions: { gaps: [], summary: expect.stringContaining('15 of 15') },
      entities: { matched: 2, labelled: 2, gaps: [] },
    });
    expect(whole.catalog).toMatchObject({
      matched: 2,
      gaps: [{ level: 'note', details: [expect.stringContaining('idle')] }],
    });

    const narrow = [
      await overview(backend, 'narrow'),
      await check(backend, 'lab', 'narrow'),
    ];
    expect(narrow).toMatchObject([
      { catalog: { annotated: 1, matched: 1 } },
      { entities: { matched: 1 } },
    ]);
    expect(JSON.stringify(narrow)).not.toMatch(/broken|idle/);
    expect(await overview(backend, 'shop-only')).toBe(403);
    expect(await check(backend, 'lab', 'shop-only')).toBe(403);
  });
});

it('keeps the last observation when it restarts without its cluster, the Kubernetes plugin and a catalog listing', async () => {
  const first = await start({}, [fine, broken], withKubernetesPlugin());
  await first.healthOnce('fine', isHealthy);
  const { findings } = await first.healthOnce('broken', hasFailedJob);
  await first.stop();

  const catalog = { queryEntities: () => Promise.reject(new Error('down')) };
  const second = await start({}, [fine, broken], { catalog });
  expect(
    await second.healthOnce('broken', body => body.clusters[0].error),
  ).toMatchObject({
    health: 'degraded',
    findings,
    clusters: [{ stale: true, observedAt: expect.any(String) }],
  });
  expect((await second.health('fine')).health).toBe('unknown');
});

describe('with clusters from the catalog', () => {
  const resource = (name, type = 'kubernetes-cluster') => ({
    apiVersion: 'backstage.io/v1alpha1',
    kind: 'Resource',
    metadata: {
      name,
      namespace: 'default',
      annotations: {
        'kubernetes.io/api-server': lab.url,
        'kubernetes.io/api-server-certificate-authority': lab.caData,
        'kubernetes.io/auth-provider': 'reader',
      },
    },
    spec: { type },
  });
  const dependingOn = (entity, ...names) => ({
    ...entity,
    relations: [
      ...entity.relations,
      ...names.map(name => ({
        type: 'dependsOn',
        targetRef: `resource:default/${name}`,
      })),
    ],
  });
  const namesIn = ({ clusters }) => clusters.map(({ name }) => name);
  const isMissing = body => body.clusters.some(one => one.missing);
  const templateClusters = health =>
    clustersToDecommission('it', undefined, {
      health: async () => health,
      history: async () => [],
    });

  /** `lab` has a credential of its own. The Kubernetes plugin finds the same control plane under the names of the Resources. */
  async function startWith(
    entities,
    { method = 'multiTenant', clusters = [] } = {},
  ) {
    const backend = await startActing({
      lab,
      recorder: lab,
      db,
      entities,
      clusters: [direct(), ...clusters],
      features: [
        kubernetesPlugin,
        authStrategies({
          reader: { type: 'bearer token', token: lab.token('reader') },
        }),
      ],
      catalog: {
        getEntities: async () => ({
          items: entities.filter(
            one => one.spec?.type === 'kubernetes-cluster',
          ),
        }),
      },
      config: {
        kubernetes: {
          serviceLocatorMethod: { type: method },
          clusterLocatorMethods: [
            { type: 'catalog', dangerouslyAllowClusterUrls: ['127.0.0.1'] },
          ],
        },
      },
    });
    running.push(backend);
    return backend;
  }

  it('misses one that drops out, until it is back or excluded', async () => {
    const pinned = component('pinned', { [ID]: 'broken', [CLUSTER]: 'far' });
    const entities = [fine, pinned];
    const first = await startWith(entities);
    expect(
      await first.healthOnce('fine', body => body.clusters[0].objectCount),
    ).toMatchObject({
      health: 'unknown',
      clusters: [{ name: 'lab' }, { name: 'Kubernetes plugin' }],
    });
    entities.push(resource('far'));
    await first.healthOnce(
      'fine',
      body => isHealthy(body) && body.clusters.length === 2,
    );
    const { findings } = await first.healthOnce('pinned', hasFailedJob);
    await first.stop();

    entities.pop();
    const second = await startWith(entities);
    const health = await second.healthOnce('fine', isMissing);
    expect(health.health).toBe('unknown');
    expect(await second.health('pinned')).toMatchObject({
      health: 'degraded',
      findings,
    });
    expect((await (await second.get('/clusters')).json()).items).toMatchObject([
      {
        name: 'far',
        missing: true,
        stale: true,
        error: expect.stringContaining('exclude: true'),
      },
      { name: 'lab', stale: false },
    ]);
    expect(await templateClusters(health)).toEqual(['far', 'lab']);
    expect(
      (await second.as('mock').plan('fine', 'decommission')).warnings,
    ).toContainEqual({
      code: 'cluster-not-covered',
      message: expect.stringContaining('Cluster `far` is missing'),
    });
    expect(await db('sufferers').whereNotNull('ended_at')).toEqual([]);

    entities.push(resource('far'));
    await second.healthOnce('fine', isHealthy);
    await second.stop();

    entities.pop();
    const third = await startWith(entities, {
      clusters: [{ name: 'far', exclude: true }],
    });
    expect(namesIn(await third.healthOnce('fine', isHealthy))).toEqual(['lab']);
  });

  it('looks for an entity where it depends, and says what a decommission leaves', async () => {
    await runJob('near', 'near', 0);
    const entities = [
      resource('far'),
      resource('db', 'database'),
      dependingOn(component('near', { [ID]: 'near' }), 'lab', 'db'),
      dependingOn(fine, 'lab', 'unlisted'),
      dependingOn(broken, 'db'),
    ];
    const backend = await startWith(entities, { method: 'catalogRelation' });
    expect(
      await backend.healthOnce(
        'near',
        body => body.elsewhere && isHealthy(body),
      ),
    ).toMatchObject({
      clusters: [{ name: 'lab', objectCount: 2 }],
      elsewhere: [{ cluster: 'far', objectCount: 2 }],
    });
    expect(
      await backend.healthOnce('broken', body => body.elsewhere),
    ).toMatchObject({
      health: 'unknown',
      findings: [],
      clusters: [],
      selection: { whyNoCluster: expect.stringContaining('spec.dependsOn') },
    });
    const doubtful = await backend.healthOnce(
      'fine',
      body => body.clusters[0].objectCount,
    );
    expect(doubtful.health).toBe('unknown');
    await expect(templateClusters(doubtful)).rejects.toThrow(
      'Cluster unlisted is missing',
    );
    const { items } = await (await backend.get('/overview')).json();
    expect(
      Object.fromEntries(
        items.map(one => [one.entityRef.split('/')[1], one.unknownReason]),
      ),
    ).toEqual({
      broken: expect.stringContaining('depends on no cluster'),
      fine: 'Cluster `unlisted` is missing.',
    });

    const user = backend.as('mock');
    await expect(user.plan('broken', 'decommission')).rejects.toMatchObject({
      cause: {
        message: expect.stringMatching(/not in cluster `lab`.*spec.dependsOn/),
      },
    });
    expect(await user.run('near', 'decommission')).toMatchObject({
      state: 'succeeded',
      outcome: expect.stringContaining(
        'Cluster `far` has 2 objects that match',
      ),
    });
  });
});

it('keeps a finding open while its kind cannot be read', async () => {
  const first = await start({ clusters: [direct()] }, [broken]);
  const [before] = (await first.healthOnce('broken', hasFailedJob)).findings;
  await first.stop();

  const rules = [
    {
      apiGroups: [''],
      resources: ['pods', 'namespaces'],
      verbs: ['list', 'watch'],
    },
  ];
  const { token } = await lab.createCredential({ name: 'no-jobs', rules });
  const second = await start({ clusters: [direct('lab', token)] }, [broken]);
  const after = await second.healthOnce('broken', body =>
    body.clusters[0].notChecked.some(gap => gap.kind === 'Job'),
  );
  expect(after.health).toBe('degraded');
  expect(after.findings).toMatchObject([
    { id: before.id, firstSeenAt: before.firstSeenAt },
  ]);
  expect(after.findings[0].evidence[0].text).toBe(
    'Job objects cannot be read now.',
  );
  expect(
    await db('findings')
      .where({ code: 'job.failed' })
      .whereNotNull('resolved_at'),
  ).toEqual([]);
});

it("reads an entity's namespaces with a credential that may read only those", async () => {
  const rules = [
    {
      apiGroups: ['', 'batch'],
      resources: ['pods', 'jobs'],
      verbs: ['list', 'watch'],
    },
  ];
  const { token } = await lab.createCredential({
    name: 'scoped',
    rules,
    namespace,
  });
  const scoped = component('scoped', {
    [ID]: 'broken',
    [NAMESPACE]: namespace,
  });
  const backend = await start({ clusters: [direct('lab', token)] }, [scoped]);
  expect((await backend.healthOnce('scoped', hasFailedJob)).health).toBe(
    'degraded',
  );
});

it('picks up a new or re-annotated entity on any replica, and hands its cluster over on shutdown', async () => {
  const entities = [];
  const holder = await start({ clusters: [direct()] }, entities);
  await waitFor(
    'a first scan',
    async () => (await db('clusters').first()).observed_at,
  );
  const other = await start({ clusters: [direct()] }, entities);
  const pending = {
    health: 'unknown',
    findings: [],
    selection: { state: 'pending' },
  };

  entities[0] = component('app', { [ID]: 'broken' });
  expect(await other.health('app')).toMatchObject(pending);
  await other.healthOnce('app', hasFailedJob);
  expect(await db('leases').where({ resource: 'cluster:lab' })).toMatchObject([
    { fence: 1 },
  ]);

  await holder.stop();
  entities[0] = component('app', { [ID]: 'fine' });
  expect(await other.health('app')).toMatchObject(pending);
  await other.healthOnce('app', isHealthy);
  expect(await db('leases').where({ resource: 'cluster:lab' })).toMatchObject([
    { fence: 2 },
  ]);
});

it("shows nothing to another team's entity where consent is required", async () => {
  const stranger = component(
    'stranger',
    { [ID]: 'broken' },
    'group:default/team-b',
  );
  const backend = await start(
    { clusters: [direct()], requireConsentToView: true },
    [broken, stranger],
  );
  await backend.healthOnce('broken', hasFailedJob);
  expect(
    await backend.healthOnce(
      'stranger',
      body => body.selection.state === 'selected',
    ),
  ).toMatchObject({
    findings: [],
    clusters: [{ objectCount: 0, jobs: [] }],
    selection: { consentRequired: true },
  });
});

const quickly = { frequency: { milliseconds: 500 } };
const hasFinding = body => body.findings.length > 0;
const deploymentRef = name => ({ ...kinds.deployment, namespace, name });

function deploy(
  name,
  { replicas = 1, image = 'app:1', annotations, script = {} } = {},
) {
  const labels = { [ID]: name };
  const template = {
    metadata: { labels, annotations: podScript(script) },
    spec: { containers: [{ name: 'main', image }] },
  };
  return lab.apply([
    {
      ...kinds.deployment,
      metadata: { name, namespace, labels, annotations },
      spec: { replicas, selector: { matchLabels: labels }, template },
    },
  ]);
}

function rolledOut(name) {
  return waitFor(`${name} to roll out`, async () => {
    const { metadata, spec, status } = await lab.get(deploymentRef(name));
    return (
      status.observedGeneration === metadata.generation &&
      [status.replicas, status.updatedReplicas, status.availableReplicas].every(
        count => count === spec.replicas,
      )
    );
  });
}

it('raises no finding at any moment of a rollout and a scale-up', async () => {
  const backend = await start({ clusters: [direct()], schedule: quickly }, [
    component('calm', { [ID]: 'calm' }),
  ]);
  await backend.healthOnce('calm', body => body.clusters[0].observedAt);
  for (const change of [
    { replicas: 2 },
    { replicas: 2, image: 'app:2' },
    { replicas: 5, image: 'app:2' },
  ]) {
    await deploy('calm', change);
    await rolledOut('calm');
    await backend.healthOnce('calm', isHealthy);
  }
  // Five pods, two ReplicaSets and the Deployment.
  await backend.healthOnce(
    'calm',
    body => isHealthy(body) && body.clusters[0].objectCount >= 8,
  );
  // Resolved findings keep their rows.
  expect(await db('findings').whereLike('finding', '%calm%')).toEqual([]);
});

it('keeps replica changes across a restart, and not across a new autoscaler', async () => {
  const ref = { apiVersion: 'autoscaling/v2', kind: 'HorizontalPodAutoscaler' };
  const scale = minReplicas =>
    lab.apply([
      {
        ...ref,
        metadata: { name: 'scaled', namespace, labels: { [ID]: 'scaled' } },
        spec: {
          minReplicas,
          maxReplicas: 5,
          scaleTargetRef: { ...kinds.deployment, name: 'scaled' },
        },
      },
    ]);
  const remove = () => lab.delete({ ...ref, namespace, name: 'scaled' });
  const startScanning = () =>
    start({ clusters: [direct()] }, [component('scaled', { [ID]: 'scaled' })]);
  const historyOnce = (backend, holds) =>
    waitFor(
      `a history with ${holds}`,
      async () => {
        const [item] = (await backend.autoscalers('scaled')).items;
        return item?.history.length && holds(item.history) && item.history;
      },
      60_000,
    );

  await deploy('scaled');
  await scale(1);
  const first = await startScanning();
  await historyOnce(first, history => history[0].to === 1);
  await scale(3);
  const before = await historyOnce(first, history => history.length === 2);
  expect(before[1]).toMatchObject({
    from: 1,
    to: 3,
    by: 'autoscaler',
    state: { minReplicas: 3 },
  });
  await first.stop();

  const stoppedAt = Date.now();
  const second = await startScanning();
  await second.healthOnce(
    'scaled',
    body => Date.parse(body.clusters[0].observedAt) > stoppedAt,
  );
  expect(await historyOnce(second, Boolean)).toEqual(before);
  await second.stop();

  await remove();
  await scale(2);
  const third = await startScanning();
  expect(await historyOnce(third, history => history[0].to === 3)).toHaveLength(
    1,
  );
  await remove();
  await waitFor(
    'the history to go',
    async () => (await db('replica_changes')).length === 0,
  );
});

it.each([
  ['directly', () => [[direct()], {}]],
  ['through the Kubernetes plugin', () => [undefined, withKubernetesPlugin()]],
])(
  'finds a log line %s, shows it to owners only, and keeps it over a restart',
  async (way, setUp) => {
    const name = `dispatcher-${way.length}`;
    const owner = 'user:default/guest';
    const annotations = {
      'reconciliation-health/log-alert': 'failed (.*)',
      'reconciliation-health/owners': owner,
    };
    const log =
      'dispatch failed (.*) for order-77, password=hunter2\ndispatch failed otherwise';
    await deploy(name, { annotations, script: { log } });
    await rolledOut(name);
    const startScanning = () => {
      const [clusters, rest] = setUp();
      return start(
        { clusters, schedule: quickly },
        [component(name, { [ID]: name })],
        rest,
      );
    };
    const textFor = async (backend, authorization) =>
      (
        await backend.get(
          `/entities/component/default/${name}/health`,
          authorization,
        )
      ).text();

    const first = await startScanning();
    const { findings } = await first.healthOnce(name, hasFinding);
    expect(JSON.stringify(findings)).toContain('The log line is withheld');
    expect(JSON.stringify(findings)).not.toContain('order-77');
    expect(
      await textFor(first, mockCredentials.service.header()),
    ).not.toContain('order-77');
    expect(await textFor(first, mockCredentials.user.header(owner))).toContain(
      'for order-77, password=[redacted]',
    );
    const stored = await Promise.all(
      ['findings', 'reports', 'log_searches'].map(table => db(table)),
    );
    expect(JSON.stringify([stored, first.logs])).not.toContain('hunter2');
    await first.stop();

    const stoppedAt = Date.now();
    const second = await startScanning();
    expect(
      (
        await second.healthOnce(
          name,
          body =>
            !body.clusters[0].stale &&
            Date.parse(body.clusters[0].observedAt) > stoppedAt,
        )
      ).findings,
    ).toEqual(findings);

    await deploy(name, {
      annotations,
      script: { log: 'dispatch failed otherwise' },
    });
    await second.healthOnce(name, isHealthy);
    expect(
      await db('findings').where({ finding_key: hash(findings[0].id) }),
    ).toHaveLength(1);
  },
);

it('reports a workload whose entity has left the catalog, until it returns', async () => {
  await deploy('leftover');
  await rolledOut('leftover');
  const entity = component('leftover', { [ID]: 'leftover' });
  const entities = [entity];
  const backend = await start(
    {
      clusters: [direct()],
      schedule: quickly,
      departedAfter: { milliseconds: 1 },
    },
    entities,
  );
  const open = () =>
    db('findings')
      .whereLike('finding', '%component:default/leftover%')
      .whereNull('resolved_at');
  const syncUntil = (what, holds) =>
    waitFor(
      what,
      async () => {
        await backend.syncCatalog();
        return holds();
      },
      30_000,
    );

  await syncUntil('the entity to be seen', () => db('claimed_ids').first());
  expect(await open()).toEqual([]);
  entities.pop();
  await syncUntil('the grace to end', () =>
    db('claimed_ids').where({ departed: true }).first(),
  );
  // The engine has a grace of its own.
  await db('claimed_ids').update({ missing_since: Date.now() - 86_400_000 });
  await db('entities_revision').increment('revision');
  await waitFor('a finding', async () => (await open()).length === 1);
  entities.push(entity);
  await syncUntil('it to resolve', async () => (await open()).length === 0);
});

it("runs a module's rules on the kinds they ask for, and one that throws harms no other", async () => {
  await lab.apply([
    {
      apiVersion: 'networking.k8s.io/v1',
      kind: 'NetworkPolicy',
      metadata: { name: 'open', namespace, labels: { [ID]: 'broken' } },
      spec: { podSelector: {} },
    },
  ]);
  const check = jest.fn(job => {
    if (job.name !== 'nobodys') throw new Error('out of order');
  });
  const features = [
    rulesModule(
      { id: 'test.throws', kinds: [{ group: 'batch', kind: 'Job' }], check },
      {
        id: 'test.policy',
        kinds: [{ group: 'networking.k8s.io', kind: 'NetworkPolicy' }],
        check: subject => ({
          code: 'test.policy',
          severity: 'info',
          subject,
          summary: 'It exists.',
          advice: 'None.',
        }),
      },
    ),
  ];
  const backend = await start(
    { clusters: [direct('lab', lab.token('admin'))], schedule: quickly },
    [fine, broken, component('bystander', { [ID]: 'bystander' })],
    { features },
  );
  await deploy('bystander');
  await backend.healthOnce('bystander', isHealthy);
  const { findings } = await backend.healthOnce('broken', hasFailedJob);
  expect(findings.map(f => f.code)).toEqual(['job.failed', 'test.policy']);
  const { health, clusters } = await backend.healthOnce(
    'fine',
    body => body.clusters[0].objectCount,
  );
  expect(health).toBe('unknown');
  expect(clusters[0].notChecked).toContainEqual({
    kind: 'Job',
    needed: true,
    reason: 'Rule test.throws failed on Job/shop/fine: out of order',
  });

  check.mockClear();
  await waitFor('more scans', async () => check.mock.calls.length > 6);
  expect(
    backend.logs.filter(line => line.includes('test.throws')),
  ).toHaveLength(1);
});

it('goes on watching the kind of an open finding when nothing names it any more', async () => {
  const kind = { group: 'lab.reconciliation-health.dev', kind: 'DataStore' };
  const rule = {
    id: 'test.store',
    check: subject =>
      (subject.kind === kind.kind && {
        code: 'test.store',
        severity: 'warning',
        subject,
        summary: 'It exists.',
        advice: 'None.',
      }) ||
      undefined,
  };
  await lab.apply({
    ...kinds.dataStore,
    metadata: { name: 'stray', labels: { [ID]: 'stray' } },
    spec: {},
  });
  const entities = [component('stray', { [ID]: 'stray' })];
  const withKinds = named =>
    start({ clusters: [direct()], kinds: named }, entities, {
      features: [rulesModule(rule)],
    });
  const isFound = ({ findings }) =>
    findings.some(({ code }) => code === rule.id);

  const first = await withKinds([kind]);
  await first.healthOnce('stray', isFound);
  await first.stop();
  const restartedAt = Date.now();
  const second = await withKinds([]);
  const after = await second.healthOnce(
    'stray',
    ({ clusters }) => Date.parse(clusters[0].observedAt) > restartedAt,
  );
  expect(isFound(after)).toBe(true);
});

it('calls nothing healthy on a first start before the Kubernetes plugin has listed its clusters', async () => {
  let answer;
  const answered = new Promise(resolve => {
    answer = resolve;
  });
  const slowPlugin = createBackendPlugin({
    pluginId: 'kubernetes',
    register: env =>
      env.registerInit({
        deps: { httpRouter: coreServices.httpRouter },
        async init({ httpRouter }) {
          httpRouter.use((_, res) =>
            answered.then(() => res.json({ items: [] })),
          );
        },
      }),
  });
  const backend = await start({ clusters: [direct()] }, [fine], {
    features: [slowPlugin],
  });
  expect(
    await backend.healthOnce(
      'fine',
      body => body.clusters[0].health === 'healthy',
    ),
  ).toMatchObject({
    health: 'unknown',
    clusters: [
      { name: 'lab' },
      { error: expect.stringContaining('has not listed its clusters') },
    ],
  });
  answer();
  await backend.healthOnce('fine', isHealthy);
});
