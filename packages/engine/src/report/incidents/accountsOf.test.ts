import { evaluateObjects } from '../../__testUtils__/diagnose';
import {
  gitRepository,
  notReady,
  waitingFor,
} from '../../__testUtils__/gitOpsObjects';
import {
  appliedBy,
  changed,
  claim,
  condition,
  crashing,
  cronJob,
  deletedAgo,
  exited,
  helmRelease,
  job,
  jobComplete,
  jobFailedWith,
  kustomization,
  mounting,
  node,
  ofEntity,
  ownedBy,
  pod,
  service,
  waiting,
  withConditions,
} from '../../__testUtils__/objects';
import { app, serviceFor } from '../../__testUtils__/serving';
import { ID_LABEL } from '../../cluster/graph/labelSelector';
import { selectMembers } from '../../cluster/selectMembers';
import { formatRef } from '../../model/Ref';
import { describeComponent } from '../describeComponent';
import { CAUSE_WITHHELD } from '../privacy/veilFinding';
import { accountsOf } from './accountsOf';

/** Every id among the objects is an entity. */
function accountsFor(id, objects, options = {}) {
  const evaluation = evaluateObjects(objects, options);
  const { graph } = evaluation.context;
  const ids = [
    ...new Set(graph.objects.flatMap(({ labels }) => labels[ID_LABEL] ?? [])),
  ];
  const membersOf = new Map(
    ids.map(one => [one, selectMembers(graph, { id: one })]),
  );
  const report = describeComponent(evaluation, { id });
  const { byFinding, veil } = accountsOf(evaluation, report, {
    members: membersOf.get(id),
    claimantsOf: object => ids.filter(one => membersOf.get(one).has(object)),
  });
  return { accounts: [...byFinding.values()], report, veil };
}
const sufferingOf = (...given: Parameters<typeof accountsFor>) =>
  accountsFor(...given).accounts.map(({ suffering }) =>
    suffering.map(
      ({ ref, isCore }) => `${isCore ? 'core ' : ''}${formatRef(ref)}`,
    ),
  );

const web = (one, ...changes) =>
  app('web', { pods: [one] }, ofEntity('web'), ...changes);
const deadNode = node('node-1', withConditions(condition('Ready', 'Unknown')));

describe('what suffers', () => {
  it.each([
    ['a pod that crashes', [web(crashing())], []],
    ['a pod on a dead node', [web({}), deadNode], []],
    [
      'a pod whose Deployment is not read',
      [web(changed(crashing(), ofEntity('web')))],
      ['Deployment'],
    ],
    [
      'a pod whose ReplicaSet is not read',
      [web(changed(crashing(), ofEntity('web')))],
      ['ReplicaSet'],
    ],
  ])('is the Deployment, for %s', (_, objects, unread) => {
    for (const suffering of sufferingOf('web', objects, { unread }))
      expect(suffering).toEqual(['core Deployment/shop/web']);
    expect.hasAssertions();
  });

  it('has a Service that only follows outside the core', () => {
    expect(
      sufferingOf('web', [web(crashing()), serviceFor('web', ofEntity('web'))]),
    ).toEqual([['core Deployment/shop/web', 'Service/shop/web']]);
  });

  it('is the CronJob, for a failed run', () => {
    const nightly = cronJob('nightly', ofEntity('web'));
    expect(
      sufferingOf('web', [
        nightly,
        job('nightly-1', ownedBy(nightly), jobFailedWith()),
      ]),
    ).toEqual([['core CronJob/shop/nightly']]);
  });
});

it.each([
  [[deadNode], {}, /^Node `node-1` is not ready, [^`]*$/],
  [
    [],
    waiting('ImagePullBackOff'),
    /^The image `registry.test\/app:1` cannot be pulled.$/,
  ],
])(
  'gives a shared cause a title that names no victim (%#)',
  (causes, victim, title) => {
    const objects = [
      ...causes,
      web(victim),
      app('cart', { pods: [victim] }, ofEntity('cart')),
    ];
    for (const id of ['web', 'cart'])
      expect(accountsFor(id, objects).accounts[0].title).toMatch(title);
  },
);

describe('the veil', () => {
  const hidden = ofEntity('payroll');
  const failed = notReady('UpgradeFailed', 'payroll-error');
  const stalled = withConditions(
    condition('Stalled', 'True', 'RetriesExceeded', 'Failed to upgrade'),
    condition('Ready', 'False', 'UpgradeFailed', 'timeout'),
  );
  const holder = job('payroll-run', hidden, jobComplete);
  const release = helmRelease('web', ofEntity('web'), stalled);
  const held = [
    claim(
      'data',
      ofEntity('web'),
      deletedAgo(30, 'kubernetes.io/pvc-protection'),
    ),
    holder,
    pod('payroll-run-1', ownedBy(holder), exited(0), {
      spec: mounting('data'),
    }),
  ];

  it.each([
    [
      'a dependency',
      [
        helmRelease('web', ofEntity('web'), waitingFor('payroll-db')),
        helmRelease('payroll-db', hidden, failed, stalled),
      ],
      CAUSE_WITHHELD,
    ],
    [
      'a source',
      [
        kustomization('web', ofEntity('web'), {
          spec: { sourceRef: { kind: 'GitRepository', name: 'payroll-git' } },
        }),
        gitRepository('payroll-git', hidden, failed),
      ],
      CAUSE_WITHHELD,
    ],
    ['a pod that holds a claim', held, CAUSE_WITHHELD],
    [
      'a child with another’s label',
      [
        release,
        app('payroll-api', { pods: [crashing()] }, hidden, appliedBy(release)),
      ],
      expect.any(String),
    ],
  ])('hides %s of another component', (_, objects, code) => {
    const { accounts, report, veil } = accountsFor('web', objects);
    expect(JSON.stringify(report)).toContain('payroll');
    expect(accounts).toMatchObject([
      { veil: { tellsOf: [['payroll']], otherwise: { code } } },
    ]);
    expect(
      JSON.stringify([
        accounts[0].veil.otherwise,
        veil?.otherwise ?? { ...report, findings: [] },
      ]),
    ).not.toMatch(/payroll|topology/);
  });

  it.each([
    [
      'a node that nobody claims',
      [web({}), deadNode, app('payroll', {}, hidden)],
    ],
    [
      'a neighbour with the same bad image',
      [
        web(waiting('ImagePullBackOff')),
        app('payroll', { pods: [waiting('ImagePullBackOff')] }, hidden),
      ],
    ],
    [
      'a neighbour whose name is a word of the message',
      [web(crashing()), service('topology', hidden), service('label', hidden)],
    ],
  ])('is not drawn for %s', (_, objects) => {
    expect(
      accountsFor('web', objects).accounts.map(({ veil }) => veil),
    ).toEqual([undefined]);
  });
});
