import {
  annotated,
  application,
  builder,
  changed,
  claim,
  configMap,
  cronJob,
  deletedAgo,
  deployment,
  helmRelease,
  inNamespace,
  kustomization,
  mounting,
  namespace,
  NOW,
  ofEntity,
  ownedBy,
  secret,
  service,
  pod,
  replicaSet,
  trackedBy,
  volume,
  volumeOf,
} from '../__testUtils__/objects';
import { helmChart, helmRepository } from '../__testUtils__/gitOpsObjects';
import { clusterOf, inventoried, planOf, synced } from '../__testUtils__/plans';
import { planAcross } from '../__testUtils__/plansAcrossClusters';
import { withPodSpec } from '../__testUtils__/workloads';
import { recheckPlan } from './recheckPlan';

const entity = {
  ref: 'component:default/shop',
  name: 'shop',
  selection: { id: 'shop' },
};
const ours = ofEntity('shop');
const selfHealing = { spec: { syncPolicy: { automated: { selfHeal: true } } } };
const decommission = objects =>
  planOf('decommission', undefined, objects, { entity }).plan;
const recheckAt = (plan, isNext, objects, request: object = { entity }) =>
  recheckPlan(
    clusterOf(objects),
    { action: plan.action, ...request },
    { plan, nextStep: plan.steps.findIndex(isNext) },
    NOW,
  );
const deleteOf = kind => step =>
  step.verb === 'delete' && step.ref.kind === kind;
const atProof = step => step.purpose === 'prove-deleted';
const codesOf = ({ blockers }) => blockers.map(({ code }) => code);

describe('the proof that a component is deleted', () => {
  const web = trackedBy('shop', deployment('web'));
  const root = application('shop', ours, synced(web));
  const plan = decommission([changed(root, selfHealing), web]);

  it.each([
    ['done', 'only its paused Application is left', [root]],
    ['failed', 'its sync is on again', [changed(root, selfHealing)]],
    [
      'failed',
      'a sync is running',
      [changed(root, { operation: { sync: {} } })],
    ],
    ['failed', 'it has gained a member', [root, configMap('late', ours)]],
    [
      'waiting',
      'a new member is on its way out',
      [root, configMap('late', ours, deletedAgo(0, 'test/hold'))],
    ],
    [
      'failed',
      'another parent lists a member',
      [root, kustomization('apps', inventoried(web))],
    ],
  ])('is %s when %s', (state, _, objects) => {
    expect(recheckAt(plan, atProof, objects).proof.state).toBe(state);
  });
});

describe('in the middle of a removal', () => {
  it('takes a pod that replaced a confirmed one for a member, not for a neighbour', () => {
    const settings = configMap('settings', ours);
    const web = deployment('web', ours);
    const set = replicaSet('web-1', ownedBy(web));
    const using = name =>
      pod(name, ownedBy(set), {
        spec: { volumes: [{ name: 's', configMap: { name: 'settings' } }] },
      });
    const plan = decommission([settings, web, set, using('web-a')]);
    const blockersWith = user =>
      codesOf(recheckAt(plan, deleteOf('ConfigMap'), [settings, user]));
    expect(blockersWith(changed(using('web-b'), deletedAgo(0)))).toEqual([]);
    expect(
      blockersWith(
        changed(using('theirs'), { metadata: { ownerReferences: [] } }),
      ),
    ).toEqual(['changed']);
  });

  it('asks again, and does not fail, while a parent cannot compare with Git', () => {
    const web = trackedBy('apps', deployment('web', ours));
    const parent = application('apps', synced(web));
    const plan = decommission([parent, web]);
    const withSync = status =>
      changed(parent, {
        status: {
          sync: { status },
          resources: [
            {
              group: 'apps',
              kind: 'Deployment',
              namespace: 'shop',
              name: 'web',
              requiresPruning: true,
            },
          ],
        },
      });
    const blockersWith = live =>
      codesOf(recheckAt(plan, deleteOf('Deployment'), [live, web]));
    expect(
      [withSync('OutOfSync'), withSync('Unknown'), parent].map(blockersWith),
    ).toEqual([[], ['incomplete-read'], ['changed']]);
  });
});

it('stops a reattach whose namespace was replaced, also for an admin', () => {
  const disk = volume(
    'pv-data',
    annotated({ 'reconciliation-health/retained-from': 'shop/data' }),
    {
      spec: {
        persistentVolumeReclaimPolicy: 'Retain',
        claimRef: { namespace: 'shop', name: 'data', uid: 'old' },
      },
      status: { phase: 'Released' },
    },
  );
  const { recheck } = planOf('reattach-data', disk, [disk, namespace('shop')], {
    asker: { ownershipRefs: [], isAdmin: true },
  });
  expect(recheck([disk, namespace('shop')], 'patch')).toEqual([]);
  expect(
    recheck([disk, namespace('shop', { metadata: { uid: 'new' } })], 'patch'),
  ).toEqual(['replaced']);
});

it("opts a neighbour's new claim out of the cascade, also once the root has left Git", () => {
  const data = trackedBy('shop', claim('data'));
  const root = trackedBy(
    'apps',
    application('shop', ours, synced(data), {
      metadata: { finalizers: ['resources-finalizer.argocd.argoproj.io'] },
    }),
  );
  const parent = application('apps', synced(root));
  const disk = volumeOf(data, {
    spec: { persistentVolumeReclaimPolicy: 'Retain' },
  });
  const plan = decommission([parent, root, data, disk]);
  const pruning = changed(parent, {
    status: {
      resources: [{ ...parent.status.resources[0], requiresPruning: true }],
    },
  });
  const neighbour = deployment('neighbour', withPodSpec(mounting('data')));
  const { blockers, repairs } = recheckAt(plan, step => step.phase === 'git', [
    pruning,
    root,
    data,
    disk,
    neighbour,
  ]);
  expect(blockers[0].message).toContain('neighbour');
  expect(repairs).toMatchObject([{ purpose: 'spare', ref: { name: 'data' } }]);
});

it('does not object to a component whose only member has gone by itself', () => {
  const plan = decommission([configMap('settings', ours)]);
  expect(codesOf(recheckAt(plan, deleteOf('ConfigMap'), []))).toEqual([]);
});

describe('the rest of a tier', () => {
  const settings = ['a', 'b', 'c'].map(name => configMap(name, ours));
  const data = claim('data', ours);
  const workloads = ['a', 'b', 'c'].map(name => deployment(name, ours));
  const claims = [claim('a', ours), claim('b', ours)];
  const ownedData = changed(data, ownedBy(workloads[2]));

  it.each([
    ['settings', 'ConfigMap', settings, 2],
    [
      'workloads, up to their wait',
      'Deployment',
      [...workloads, ...settings],
      2,
    ],
    [
      'workloads, up to one that takes a claim along',
      'Deployment',
      [...workloads, ownedData, volumeOf(ownedData)],
      1,
    ],
    [
      'no workload that mounts a claim',
      'Deployment',
      [
        ...workloads.map(one => changed(one, withPodSpec(mounting('data')))),
        data,
        volumeOf(data),
      ],
      0,
    ],
    [
      'no claim',
      'PersistentVolumeClaim',
      [...claims, ...claims.map(one => volumeOf(one))],
      0,
    ],
    [
      'no Flux object',
      'Kustomization',
      [kustomization('a', ours), kustomization('b', ours)],
      0,
    ],
  ])('is covered by one recheck: %s', (_, kind, objects, covered) => {
    const plan = decommission(objects);
    expect(plan.steps.filter(deleteOf(kind)).length).toBeGreaterThan(1);
    expect(recheckAt(plan, deleteOf(kind), objects).alsoCovers).toBe(covered);
  });
});

it('reads what a cluster-scoped member owns in any namespace, though it has no label', () => {
  const role = builder(
    'rbac.authorization.k8s.io/v1',
    'ClusterRole',
    {},
    { namespaced: false },
  )('reader', ours);
  const far = cronJob('far', inNamespace('elsewhere'), ownedBy(role));
  const objects = [
    namespace('shop'),
    namespace('elsewhere'),
    deployment('web', ours),
    role,
    far,
  ];
  const { removes } = planAcross({ here: { objects } }, 'here', {
    action: 'decommission',
    entity,
  });
  expect(removes).toContainEqual(expect.stringMatching(/CronJob.*far/));
});

describe('in a namespace where nothing has the entity’s label', () => {
  const places = [namespace('shop'), namespace('elsewhere')];
  const clusterWith = (...objects) => ({
    here: { objects: [places, objects] },
  });
  const request = { action: 'decommission', entity };

  it('a recheck sees a Service that has begun to use a Secret', () => {
    const own = [deployment('web', ours), secret('tls', ours)];
    const user = service(
      'edge',
      inNamespace('elsewhere'),
      annotated({ 'example.com/tls-secret': 'shop/tls' }),
    );
    const { recheck } = planAcross(clusterWith(own), 'here', request);
    const blockersWith = (...more) =>
      recheck(clusterWith(own, more), deleteOf('Secret')).blockers;
    expect(blockersWith()).toEqual([]);
    expect(blockersWith(user)).toContainEqual(
      expect.objectContaining({ message: expect.stringContaining('tls') }),
    );
  });

  it('a finalize sees what its Application tracks and does not list', () => {
    const web = trackedBy('shop', deployment('web', ours));
    const root = application('shop', ours, {
      metadata: { finalizers: ['resources-finalizer.argocd.argoproj.io'] },
    });
    const far = trackedBy('shop', cronJob('far', inNamespace('elsewhere')));
    const { plan } = planAcross(
      clusterWith(changed(root, synced(web)), web),
      'here',
      request,
    );
    const { said } = planAcross(clusterWith(root, far), 'here', {
      action: 'finalize',
      entity,
      decommissioned: plan,
    });
    expect(said).toContain('CronJob `far` is still there');
  });
});

describe('a HelmChart without a release', () => {
  const sourceRef = { kind: 'HelmRepository', name: 'charts' };
  const repository = helmRepository('charts', ours);
  const release = helmRelease('web', ours, {
    spec: { chart: { spec: { sourceRef } } },
  });
  const chartNamed = name => helmChart(name, { spec: { sourceRef } });
  const own = chartNamed('shop-web');
  const plan = decommission([repository, { ...release, status: {} }, own]);

  it.each([
    ['does not keep its repository if the plan removes it', own, 0],
    ['keeps its repository if it is another', chartNamed('other'), 1],
  ])('%s', (_, chart, count) => {
    const { blockers } = recheckAt(plan, deleteOf('HelmRepository'), [
      repository,
      chart,
    ]);
    expect(plan.blockers).toEqual([]);
    expect(blockers.map(({ message }) => message)).toEqual(
      Array(count).fill(expect.stringContaining('still used by HelmChart')),
    );
  });
});
