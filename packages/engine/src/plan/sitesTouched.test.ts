import { entity, ours } from '../__testUtils__/decommissions';
import { clusterRole, gitRepository } from '../__testUtils__/gitOpsObjects';
import {
  application,
  appliedBy,
  changed,
  claim,
  configMap,
  definition,
  deployment,
  inNamespace,
  kustomization,
  minutesAgo,
  ownedBy,
  pod,
  replicaSet,
  trackedBy,
  volumeOf,
  annotated,
} from '../__testUtils__/objects';
import { inventoried, planOf, synced } from '../__testUtils__/plans';
import { planAcross } from '../__testUtils__/plansAcrossClusters';

const webIn = (name, ...changes) =>
  deployment('web', inNamespace(name), ours, ...changes);
const [staging, prod] = [webIn('staging'), webIn('prod')];
const appOf = (...members) => [
  application(
    'shop',
    ours,
    { spec: { destination: { namespace: 'staging' } } },
    synced(...members),
  ),
  members.map(member => trackedBy('shop', member)),
];
const source = gitRepository('fleet', inNamespace('flux-system'), ours);
const rootOf = (name, ...members) => {
  const root = kustomization(
    name,
    inNamespace('flux-system'),
    ours,
    {
      spec: {
        prune: true,
        sourceRef: { kind: 'GitRepository', name: 'fleet' },
      },
    },
    inventoried(...members),
  );
  return [root, members.map(member => changed(member, appliedBy(root)))];
};
const flux = [rootOf('staging', staging), rootOf('prod', prod), source];
const unapplied = kustomization('new', inNamespace('flux-system'), ours, {
  spec: { suspend: true, targetNamespace: 'prod' },
});
const retained = changed(
  volumeOf(claim('data', inNamespace('prod'))),
  annotated({ 'reconciliation-health/retained-from': 'prod/data' }),
  { status: { phase: 'Released' } },
);
const namespacesOf = ({ sites }) =>
  sites.map(({ namespace = 'the whole cluster' }) => namespace).sort();

it.each([
  [
    'a workload, in its namespace',
    'restart',
    staging,
    [staging, prod],
    {},
    ['staging'],
  ],
  [
    'a component, in all its namespaces',
    'decommission',
    undefined,
    [staging, prod],
    {},
    ['prod', 'staging'],
  ],
  [
    'a part, in that part',
    'decommission',
    undefined,
    [staging, prod],
    { namespaces: ['staging'] },
    ['staging'],
  ],
  [
    'an Application, where it deploys to',
    'reconcile',
    appOf(staging, prod)[0],
    appOf(staging, prod),
    {},
    ['prod', 'staging'],
  ],
  [
    'an Application that has deployed nothing, where it would',
    'reconcile',
    appOf()[0],
    appOf(),
    {},
    ['staging'],
  ],
  [
    'a root, and where the source that it fetches goes',
    'reconcile',
    flux[0][0],
    flux,
    {},
    ['prod', 'staging'],
  ],
  [
    'a root that has applied nothing, where it would',
    'resume',
    unapplied,
    [unapplied],
    {},
    ['prod'],
  ],
  [
    'a source, wherever it goes',
    'reconcile',
    source,
    flux,
    {},
    ['prod', 'staging'],
  ],
  [
    'a part under a shared parent, in that part',
    'decommission',
    undefined,
    appOf(staging, prod),
    { namespaces: ['staging'] },
    ['staging'],
  ],
  [
    'a ClusterRole, with the rest',
    'decommission',
    undefined,
    [staging, clusterRole('shop', ours)],
    {},
    ['staging'],
  ],
  [
    'retained data, where it came from',
    'purge-data',
    retained,
    [retained],
    {},
    ['prod'],
  ],
  [
    'nothing, where there is nothing',
    'decommission',
    undefined,
    [prod],
    { namespaces: ['staging'] },
    [],
  ],
])(
  'a plan takes effect on %s',
  (_, action, target, objects, options, expected) => {
    const plan = planOf(action, target, objects, {
      options,
      ...(action !== 'purge-data' && { entity }),
    });
    expect(namespacesOf(plan)).toEqual(expected);
  },
);

it('does not fetch a source that also feeds a guarded environment', () => {
  const plan = planOf('reconcile', flux[0][0], flux, {
    entity,
    guarded: [{ within: [{ namespaces: ['prod'] }] }],
  });
  expect([namespacesOf(plan), plan.blocked]).toEqual([['staging'], []]);
  expect(plan.warned).toContain('source-not-fetched');
});

describe('resuming a root', () => {
  const resume = (...changes) => {
    const root = changed(flux[1][0], { spec: { suspend: true } }, ...changes);
    return planOf('resume', root, [root, flux[1][1]], { entity });
  };
  const paused = annotated({
    'reconciliation-health/pause': JSON.stringify({ at: minutesAgo(600) }),
  });
  const workedAgo = minutes => ({
    status: { history: [{ lastReconciled: minutesAgo(minutes) }] },
  });

  it.each([
    ['that a rollback paused', [paused, workedAgo(601)], true],
    ['that someone else suspended', [workedAgo(601)], undefined],
    ['that has run since our pause', [paused, workedAgo(60)], undefined],
  ])('tells whether the pause is ours, for one %s', (_, changes, restores) => {
    expect(resume(...changes).plan.restores).toBe(restores);
  });

  it('has the commit at stake that it would apply', () => {
    const [a, b] = ['a', 'b'].map(
      id =>
        resume({
          status: { lastAttemptedRevision: `main@sha1:${id.repeat(40)}` },
        }).stakes,
    );
    expect(Object.keys(b).flatMap(key => (key in a ? [] : b[key]))).toEqual([
      'deploy something else than was asked for',
    ]);
  });
});

it('takes a cluster-scoped object that serves everyone for the whole cluster', () => {
  const hook = changed(definition('hook', ours), {
    apiVersion: 'admissionregistration.k8s.io/v1',
    kind: 'ValidatingWebhookConfiguration',
  });
  expect(
    namespacesOf(
      planOf('decommission', undefined, [staging, hook], { entity }),
    ),
  ).toEqual(['staging', 'the whole cluster']);
});

it('takes effect on a hub and on its spoke', () => {
  const [root, members] = appOf(prod);
  const clusters = {
    hub: {
      objects: [
        changed(root, {
          spec: { destination: { server: 'https://spoke.test' } },
        }),
      ],
    },
    spoke: { objects: members, knownAs: ['https://spoke.test'] },
  };
  const { sites } = planAcross(clusters, 'hub', {
    action: 'reconcile',
    entity,
    target: { kind: 'Application', namespace: 'argocd', name: 'shop' },
  });
  expect(sites).toEqual([
    { cluster: 'spoke', namespace: 'prod' },
    { cluster: 'hub', namespace: 'argocd' },
  ]);
});

describe('what a plan has at stake', () => {
  const web = deployment('web', ours);
  const set = replicaSet('web-1', ownedBy(web));
  const additions = (before, after) => {
    const [asked, fresh] = [before, after].map(
      objects => planOf('decommission', undefined, objects, { entity }).stakes,
    );
    return [
      ...new Set(
        Object.keys(fresh).flatMap(key => (key in asked ? [] : fresh[key])),
      ),
    ];
  };

  it.each([
    ['new pods', [web], [web, set, pod('web-1-a', ownedBy(set))], []],
    ['fewer objects', [web, configMap('a', ours)], [web], []],
    [
      'a new object',
      [web],
      [web, configMap('a', ours)],
      ['remove ConfigMap `a`'],
    ],
    [
      'a replacement',
      [web],
      [changed(web, { metadata: { uid: 'another' } })],
      ['remove Deployment `web`', 'change Deployment `web`'],
    ],
  ])('with %s', (_, before, after, expected) => {
    expect(additions(before, after)).toEqual(expected);
  });
});
