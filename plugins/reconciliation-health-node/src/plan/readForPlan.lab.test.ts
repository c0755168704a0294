import { makePlan, recheckPlan } from 'reconciliation-health-engine';
import { answer, kinds } from 'reconciliation-health-lab';
import { coverageOf, definition, namesOf } from '../__testUtils__/fixtures';
import { eventually, useWatchedLab } from '../__testUtils__/useWatchedLab';
import { readForPlan } from './readForPlan';

const rig = useWatchedLab();
const namespace = 'failed-teardown';
const purge = {
  action: 'purge-job',
  target: { kind: 'Job', namespace, name: 'delete-package' },
};

beforeAll(
  () =>
    Promise.all(
      [namespace, 'healthy-app'].map(name => rig.lab.runScenario(name)),
    ),
  120_000,
);

async function read(decide, options?) {
  const connection = await rig.connect(rig.lab.token('actor'));
  return readForPlan(connection, decide, options).finally(() =>
    connection.close(),
  );
}
const planPurge = () => read(snapshot => makePlan(snapshot, purge, new Date()));
const snapshotFor = async (...needs) =>
  (await read(() => ({ needs }))).snapshot;

it('reads enough for a plan and its recheck, and each collection once', async () => {
  const { result, snapshot } = await planPurge();
  expect(result.blockers).toEqual([]);
  expect(result.plan.removes.map(({ kind }) => kind).sort()).toEqual([
    'Job',
    'Pod',
  ]);
  expect([...snapshot.surveys]).toEqual([[namespace, []]]);
  expect(coverageOf(snapshot, 'Pod').namespaces).toEqual([namespace]);
  expect(coverageOf(snapshot, 'CustomResourceDefinition')).toBeUndefined();
  const asked = rig.proxy.exchanges.map(({ url }) => url.pathname + url.search);
  expect(asked).toEqual([...new Set(asked)]);
  expect(asked.filter(path => /metrics|events\.k8s/.test(path))).toEqual([]);
  expect(asked).not.toContain('/apis/batch/v1');

  const progress = { plan: result.plan, nextStep: 0 };
  const again = await read(
    fresh => recheckPlan(fresh, purge, progress, new Date()),
    { needs: result.needs },
  );
  expect(again.result.blockers).toEqual([]);
});

it('finds a dependent of a kind that it has never heard of', async () => {
  const { uid } = (
    await rig.lab.get({ ...kinds.job, namespace, name: 'delete-package' })
  ).metadata;
  await rig.lab.apply(definition('Report', 'new.example'));
  const ownerReferences = [{ ...kinds.job, name: 'delete-package', uid }];
  await eventually(async () => {
    await rig.lab.apply({
      apiVersion: 'new.example/v1',
      kind: 'Report',
      metadata: { name: 'last', namespace, ownerReferences },
    });
    expect((await planPurge()).result.plan.removes).toContainEqual(
      expect.objectContaining({ kind: 'Report' }),
    );
  });
});

it('spares what is referred to from this namespace, another one or none', async () => {
  const home = 'lender';
  const labels = { 'backstage.io/kubernetes-id': home };
  const ours = name => ({ metadata: { namespace: home, name, labels } });
  const rbac = 'rbac.authorization.k8s.io';
  await rig.lab.apply([
    { ...kinds.namespace, metadata: { name: home } },
    { ...kinds.configMap, ...ours('unused') },
    { ...kinds.secret, ...ours('registry') },
    { ...kinds.serviceAccount, ...ours('robot') },
    { ...kinds.service, ...ours('checks'), spec: { ports: [{ port: 443 }] } },
    {
      ...kinds.serviceAccount,
      metadata: { namespace: home, name: 'neighbour' },
      imagePullSecrets: [{ name: 'registry' }],
    },
    {
      apiVersion: `${rbac}/v1`,
      kind: 'RoleBinding',
      metadata: { namespace: 'default', name: 'robot' },
      roleRef: { apiGroup: rbac, kind: 'ClusterRole', name: 'view' },
      subjects: [{ kind: 'ServiceAccount', namespace: home, name: 'robot' }],
    },
    {
      apiVersion: 'admissionregistration.k8s.io/v1',
      kind: 'ValidatingWebhookConfiguration',
      metadata: { name: 'checks' },
      webhooks: [
        {
          name: 'checks.lab.invalid',
          sideEffects: 'None',
          admissionReviewVersions: ['v1'],
          clientConfig: { service: { namespace: home, name: 'checks' } },
        },
      ],
    },
  ]);
  const entity = {
    ref: `component:default/${home}`,
    name: home,
    selection: { id: home },
  };

  const { plan } = (
    await read(snapshot =>
      makePlan(snapshot, { action: 'decommission', entity }, new Date()),
    )
  ).result;

  expect(plan.blockers).toEqual([]);
  expect(plan.removes.map(({ name }) => name)).toEqual(['unused']);
  expect(plan.component.spares.map(({ ref }) => ref.name)).toEqual(
    expect.arrayContaining(['registry', 'robot', 'checks']),
  );

  await rig.lab.delete({ ...kinds.configMap, namespace: home, name: 'unused' });
  const finalize = { action: 'finalize', entity, decommissioned: plan };
  const { result } = await read(snapshot =>
    makePlan(snapshot, finalize, new Date()),
  );
  expect(result.plan).toMatchObject({ blockers: [], removes: [] });
});

it('fetches the body of no Secret but Helm’s', async () => {
  await rig.lab.apply({
    ...kinds.secret,
    metadata: { name: 'plain', namespace: 'healthy-app' },
    stringData: { key: 'value' },
  });
  const { objects } = await snapshotFor({ namespace: 'healthy-app' });
  const secrets = objects.filter(({ kind }) => kind === 'Secret');
  // Any body would have brought a type.
  expect(
    secrets.find(({ name }) => name === 'plain').spec.type,
  ).toBeUndefined();
  expect(
    secrets.find(({ name }) => name.startsWith('sh.helm')).spec.release.objects,
  ).toContainEqual(expect.objectContaining({ kind: 'Deployment' }));
});

it.each([
  ['leases', 403, ['incomplete-read']],
  ['secrets', 500, ['incomplete-read']],
  ['namespaces', 403, ['incomplete-read']],
  ['events', 500, []],
])(
  'with %s answering %i, the blockers are %j',
  async (resource, status, codes) => {
    rig.proxy.fault = exchange =>
      exchange.resource === resource && answer(exchange, status, 'no');
    expect((await planPurge()).result.blockers.map(({ code }) => code)).toEqual(
      codes,
    );
  },
);

it('records a cluster-scoped kind as read everywhere, and an unserved one as such', async () => {
  const snapshot = await snapshotFor(
    { kind: { group: '', kind: 'Node' }, namespace },
    { kind: { group: 'none.example', kind: 'Ghost' }, namespace },
  );
  expect(coverageOf(snapshot, 'Node').namespaces).toBe('all');
  expect(namesOf(snapshot, 'Node')).toHaveLength(3);
  expect(coverageOf(snapshot, 'Ghost').notServed).toBe(true);
});

it('falls back to the needed namespaces where a cluster-wide list is forbidden', async () => {
  rig.proxy.fault = exchange =>
    exchange.url.pathname.endsWith('/v2/helmreleases') &&
    answer(exchange, 403, 'no');
  const snapshot = await snapshotFor({
    kind: { group: '', kind: 'Pod' },
    namespace: 'healthy-app',
  });
  expect(namesOf(snapshot, 'HelmRelease')).toEqual(['web']);
  expect(coverageOf(snapshot, 'HelmRelease')).toMatchObject({
    namespaces: ['healthy-app'],
    reason: expect.stringContaining('Not allowed'),
  });
});

it.each(['', '..'])(
  'does not take the namespace %j for the whole cluster',
  async name => {
    const snapshot = await snapshotFor({ namespace: name });
    expect(namesOf(snapshot, 'Pod')).toEqual([]);
    expect(snapshot.surveys.get(name)[0].reason).toContain(
      'not a valid namespace',
    );
  },
);

describe('with further clusters', () => {
  const jobs = { kind: { group: 'batch', kind: 'Job' }, namespace };
  const connections = [];
  afterAll(() => connections.forEach(connection => connection.close()));

  /** The lab under another name. Its first answer comes only with `release`, if it is `held`. */
  async function further(name, { held = false } = {}) {
    const lab = await rig.connect(rig.lab.token('actor'));
    connections.push(lab);
    let release;
    const released = new Promise(resolve => (release = resolve));
    const connection = {
      request: async asked => {
        if (held) await released;
        return lab.request(asked);
      },
    };
    const connect = jest.fn(async () => connection);
    return { identity: { name }, connect, release };
  }

  it('reads each need where it says, and asks no other cluster', async () => {
    const others = [await further('spoke'), await further('idle')];
    const { snapshot } = await read(
      () => ({ needs: [{ ...jobs, cluster: 'spoke' }] }),
      { identity: { name: 'hub' }, others },
    );
    const hasJob = ({ objects }) => objects.some(({ kind }) => kind === 'Job');
    expect(snapshot.identity).toEqual({ name: 'hub' });
    expect([snapshot, snapshot.others[0]].map(hasJob)).toEqual([false, true]);
    expect(snapshot.others[1]).toEqual({
      identity: { name: 'idle' },
      objects: [],
      coverage: [],
    });
    expect(others[1].connect).not.toHaveBeenCalled();
  });

  it('makes a plan in one cluster without asking another', async () => {
    const idle = await further('idle');
    const entity = {
      ref: 'component:default/a',
      name: 'a',
      selection: { id: namespace },
    };
    const { result } = await read(
      snapshot => makePlan(snapshot, { ...purge, entity }, new Date()),
      { others: [idle] },
    );
    expect(result.blockers).toEqual([]);
    expect(idle.connect).not.toHaveBeenCalled();
  });

  it('says why one could not be read', async () => {
    const connect = () => Promise.reject(new Error('No kubeconfig.'));
    const needs = [jobs, { namespace }].map(one => ({ ...one, cluster: 'b' }));
    const { snapshot } = await read(() => ({ needs }), {
      others: [{ identity: { name: 'b' }, connect }],
    });
    const reason = 'Cluster `b` could not be read. No kubeconfig.';
    const [other] = snapshot.others;
    expect(coverageOf(other, 'Job')).toMatchObject({ namespaces: [], reason });
    expect(other.surveys.get(namespace)).toMatchObject([{ reason }]);
  });

  it('waits for a silent one only while the answer is blocked without it', async () => {
    const slow = await further('slow', { held: true });
    const needs = [{ ...jobs, cluster: 'slow' }];
    const reasonIn = ({ others }) => coverageOf(others[0], 'Job').reason;
    const without = await read(() => ({ needs }), { others: [slow] });
    expect(reasonIn(without.snapshot)).toBe('Cluster `slow` does not answer.');

    const { result } = await read(
      snapshot => {
        slow.release();
        const blockers = reasonIn(snapshot)
          ? [{ code: 'incomplete-read' }]
          : [];
        return { needs, blockers };
      },
      { needs, others: [slow] },
    );
    expect(result.blockers).toEqual([]);
  });
});

it('gives up on a decision that never has enough, and when it is cancelled', async () => {
  let asked = 0;
  const greedy = () => ({
    needs: [{ kind: { group: 'none.example', kind: `Kind${asked++}` } }],
  });
  await expect(read(greedy)).rejects.toThrow('rounds of reading');
  const controller = new AbortController();
  const cancelling = () => {
    controller.abort();
    return { needs: [{ namespace }] };
  };
  await expect(read(cancelling, { signal: controller.signal })).rejects.toThrow(
    'aborted',
  );
});

it('works without aggregated discovery', async () => {
  rig.proxy.fault = ({ resource, headers }) => {
    if (resource === 'apis') headers.accept = 'application/json';
    return false;
  };
  expect((await planPurge()).result.blockers).toEqual([]);
  expect(rig.proxy.exchanges.map(({ url }) => url.pathname)).toContain(
    '/apis/batch/v1',
  );
});

describe('a component that names no namespace', () => {
  const request = {
    action: 'decommission',
    entity: {
      ref: 'component:default/healthy-app',
      name: 'healthy-app',
      selection: { id: 'healthy-app' },
    },
  };
  const planIt = () =>
    read(snapshot => makePlan(snapshot, request, new Date()));
  const isEveryPod = ({ url }) => url.pathname === '/api/v1/pods';

  it('is rechecked without a list of every pod', async () => {
    const { plan, needs } = (await planIt()).result;
    expect(plan.blockers).toEqual([]);
    const before = rig.proxy.exchanges.length;

    const { result } = await read(
      fresh => recheckPlan(fresh, request, { plan, nextStep: 0 }, new Date()),
      { needs: needs.filter(({ isOnce }) => !isOnce) },
    );
    expect(result.blockers).toEqual([]);
    expect(
      rig.proxy.exchanges
        .slice(before)
        .filter(isEveryPod)
        .map(({ url }) => url.searchParams.get('labelSelector')),
    ).toEqual(['backstage.io/kubernetes-id in (healthy-app)']);
  });

  it('is blocked where the search for its label fails', async () => {
    rig.proxy.fault = exchange =>
      exchange.url.pathname === '/api/v1/configmaps' &&
      answer(exchange, 403, 'Forbidden');
    expect((await planIt()).result.blockers).toContainEqual({
      code: 'incomplete-read',
      message: expect.stringContaining(
        'Not allowed to list configmaps across the cluster',
      ),
    });
  });
});

// It comes last, since the dead API stays and blocks every later plan.
it('takes an API that cannot be discovered for a gap, unless it serves metrics', async () => {
  await rig.lab.apply(
    ['dead.example', 'external.metrics.k8s.io'].map(group => ({
      ...kinds.apiService,
      metadata: { name: `v1.${group}` },
      spec: {
        group,
        version: 'v1',
        service: { namespace: 'default', name: 'missing' },
        insecureSkipTLSVerify: true,
        groupPriorityMinimum: 100,
        versionPriority: 100,
      },
    })),
  );
  await eventually(async () => {
    const { result, snapshot } = await planPurge();
    expect(snapshot.surveys.get(namespace)).toMatchObject([
      { kind: 'dead.example/v1' },
    ]);
    expect(result.blockers).toMatchObject([{ code: 'incomplete-read' }]);
  });
});
