import { notificationService } from '@backstage/plugin-notifications-node';
import {
  deployment,
  fluxRoot,
  gitUrl,
  kinds,
  missingImageMarker,
  startLab,
  waitFor,
} from 'reconciliation-health-lab';
import { databases } from '../__testUtils__/databases';
import { component, ID } from '../__testUtils__/fixtures';
import { ownedNamespace } from '../__testUtils__/labObjects';
import { provide, startBackend } from '../__testUtils__/startBackend';

jest.setTimeout(400_000);

const PATIENCE_MS = 120_000;
// PostgreSQL where there is one.
const [databaseId] = databases.eachSupportedId().flat().sort();
const entities = [
  component('by-argo', { 'argocd/app-name': 'by-argo' }),
  component('by-flux', { [ID]: 'by-flux' }, 'group:default/team-b'),
  component(
    'far-away',
    { 'argocd/app-name': 'far-away' },
    'group:default/team-c',
  ),
];
const roots = { 'by-argo': 'Application', 'by-flux': 'Kustomization' };
const names = Object.keys(roots);

let hub;
let spoke;
let db;
let replicas = [];
const sent = [];

async function addReplica() {
  const access = (name, lab) => ({
    name,
    kubeconfig: lab.kubeconfig('reader'),
  });
  const replica = await startBackend({
    db,
    entities,
    config: {
      reconciliationHealth: {
        schedule: { frequency: { seconds: 2 } },
        notifications: { settleAfter: { seconds: 1 } },
        clusters: [
          access('central', hub),
          // Argo CD finds it by its URL.
          { ...access('edge', spoke), knownAs: ['by-flux/access'] },
        ],
      },
    },
    features: [
      provide(notificationService, {
        send: async ({ recipients, payload }) =>
          sent.push(`${recipients.entityRef} ${payload.title}`),
      }),
    ],
  });
  replicas.push(replica);
}

const untilScannedBy = count =>
  waitFor(
    `${count} replicas to scan the two clusters`,
    async () => {
      const holders = await db('leases')
        .where('resource', 'like', 'cluster:%')
        .whereNot({ holder: '' })
        .pluck('holder');
      return holders.length === 2 && new Set(holders).size === count;
    },
    PATIENCE_MS,
  );

const until = (replica, name, expected) =>
  waitFor(
    `${name} to be ${expected.health}`,
    async () => {
      const health = await replica.health(name);
      expect(health).toMatchObject(expected);
      return health;
    },
    PATIENCE_MS,
  );

/** The hub may tell of it first, while the pod is in its grace, and then it gets worse. */
const toldOf = team =>
  sent.filter(
    line => line.includes(`/${team} `) && !line.includes('Now critical'),
  );
const untilTold = count =>
  waitFor(
    `${count} messages to each team`,
    () => ['team-a', 'team-b'].every(team => toldOf(team).length >= count),
    PATIENCE_MS,
  );

function commit(name, tag) {
  const image = `registry.example.com/${name}:${tag}`;
  hub.git.write(name, [deployment(name, 'web', { container: { image } })]);
}

const application = (name, destination) => ({
  ...kinds.application,
  metadata: { namespace: 'argocd', name },
  spec: {
    project: 'default',
    source: { repoURL: gitUrl, path: name },
    destination: { ...destination, namespace: name },
    syncPolicy: { automated: { prune: true } },
  },
});

beforeAll(async () => {
  hub = await startLab({ without: ['platform', 'metrics'] });
  [spoke, db] = await Promise.all([
    hub.addCluster('spoke'),
    databases.init(databaseId),
  ]);
  await spoke.apply(names.map(name => ownedNamespace(name)));
  for (const name of names) commit(name, missingImageMarker);
  await hub.apply([
    ownedNamespace('by-flux'),
    spoke.kubeconfigSecret({ namespace: 'by-flux', name: 'access' }),
    ...fluxRoot('by-flux', {
      kubeConfig: { secretRef: { name: 'access' } },
      wait: true,
      timeout: '5s',
      retryInterval: '5s',
    }),
    application('by-argo', { server: spoke.url }),
    application('far-away', { name: 'not-configured' }),
  ]);
  await addReplica();
  await addReplica();
  await untilScannedBy(2);
});
afterAll(async () => {
  await Promise.all(replicas.map(replica => replica.stop()));
  await hub?.stop();
});

it('says which cluster to add for a destination that is not configured', async () => {
  await until(replicas[0], 'far-away', {
    clusters: [
      {
        name: 'central',
        notChecked: expect.arrayContaining([
          {
            kind: 'Application',
            needed: true,
            reason: expect.stringContaining('`not-configured`'),
          },
        ]),
      },
      { name: 'edge', objectCount: 0 },
    ],
  });
});

it('says in the set-up which credential for actions leads to the other cluster', async () => {
  const inHub = name => ({ name, kubeconfig: hub.kubeconfig('actor') });
  const backend = await startBackend({
    db: await databases.init('SQLITE_3'),
    config: {
      reconciliationHealth: {
        clusters: [
          { name: 'central', kubeconfig: hub.kubeconfig('reader') },
          { name: 'edge', kubeconfig: spoke.kubeconfig('reader') },
        ],
        actions: {
          encryptionKey: 'a key that is long enough for the tests',
          clusters: [inHub('central'), inHub('edge')],
        },
      },
    },
  });
  const [central, edge] = await Promise.all(
    ['central', 'edge'].map(async name =>
      (await backend.get(`/setup/cluster?name=${name}`)).json(),
    ),
  ).finally(() => backend.stop());
  expect(central.actions.status).toBe('ok');
  expect(edge.actions.gaps).toMatchObject([
    {
      code: 'actions.other-cluster',
      fix: [{ text: expect.stringContaining('actions.clusters[1]') }],
    },
  ]);
  // The spoke has none of the CRDs, which is no gap.
  expect(edge.reading).toMatchObject({ status: 'ok', unread: [] });
});

it('tells of one finding across both clusters once, while two replicas scan them and when one takes over', async () => {
  const expectOneFinding = (replica, name) =>
    until(replica, name, {
      health: 'degraded',
      findings: [
        {
          code: 'pod.image-pull',
          cluster: 'edge',
          chain: [
            { kind: roots[name], name, cluster: 'central' },
            { kind: 'Deployment', name: 'web' },
            { kind: 'ReplicaSet' },
            { kind: 'Pod' },
          ],
        },
      ],
    });
  for (const replica of replicas)
    for (const name of names) await expectOneFinding(replica, name);
  await untilTold(1);

  const [leaving, survivor] = replicas;
  replicas = [survivor];
  await leaving.stop();
  await untilScannedBy(1);
  const takenAt = Date.now();
  await survivor.healthOnce('by-argo', ({ clusters }) =>
    clusters.every(({ observedAt }) => Date.parse(observedAt) > takenAt),
  );
  for (const name of names) await expectOneFinding(survivor, name);

  for (const name of names) commit(name, '1.0.0');
  for (const name of names)
    await until(survivor, name, { health: 'healthy', findings: [] });
  await untilTold(2);

  for (const name of names) {
    const history = await survivor.get(
      `/entities/component/default/${name}/history`,
    );
    expect((await history.json()).items).toMatchObject([
      {
        code: 'pod.image-pull',
        cluster: 'edge',
        resolvedAt: expect.any(String),
      },
    ]);
  }
  for (const team of ['team-a', 'team-b'])
    expect(toldOf(team).map(line => line.includes('Resolved'))).toEqual([
      false,
      true,
    ]);
});
