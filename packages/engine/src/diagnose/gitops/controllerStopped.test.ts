import {
  alarmsOf,
  findingsOf,
  onlyAlarmOf,
  reportOf,
  snapshotOf,
} from '../../__testUtils__/diagnose';
import { follow, healthOfFirst } from '../../__testUtils__/follow';
import {
  gitRepository,
  unavailable,
  waitingFor,
} from '../../__testUtils__/gitOpsObjects';
import {
  annotated,
  application,
  condition,
  configMap,
  crashing,
  deletedAgo,
  deployment,
  helmRelease,
  inNamespace,
  kustomization,
  labelled,
  minutesAgo,
  NOW,
  ofEntity,
  ownedBy,
  pod,
  statefulSet,
  withConditions,
} from '../../__testUtils__/objects';
import { evaluate } from '../evaluate';

const DAY = 24 * 60;
const seen = (name, minutes, ...more) =>
  application(name, { status: { reconciledAt: minutesAgo(minutes) } }, ...more);
const settings = (data = {}) =>
  configMap('argocd-cm', inNamespace('argocd'), { data });
const every = period => settings({ 'timeout.reconciliation': period });
const argoController = (...more) =>
  statefulSet('argocd-application-controller', inNamespace('argocd'), ...more);
const scaledToZero = { spec: { replicas: 0 }, ...unavailable };
const toCluster = name => ({ spec: { destination: { server: '', name } } });

describe('Argo CD’s controller', () => {
  it('is one finding for all that it manages, whose health is then unknown', () => {
    const raws = [
      seen('a', 40),
      seen('b', 41, toCluster('edge')),
      seen('c', 42, deletedAgo(20, 'resources-finalizer.argocd.argoproj.io'), {
        spec: { project: '' },
      }),
      seen('other', 1, inNamespace('argo-two')),
      settings(),
    ];
    expect(onlyAlarmOf(raws)).toMatchObject({
      code: 'application.controller-stopped',
      affects: ['a', 'b', 'c'].map(name => `Application/argocd/${name}`),
    });
    expect(healthOfFirst(raws)).toBe('unknown');
  });

  it.each([
    ['a day, with no settings in view', [seen('a', DAY)]],
    ['three periods', [seen('a', 180), every('1h')]],
    [
      'ten minutes at zero replicas',
      [seen('a', 10), argoController(scaledToZero)],
    ],
    [
      'one destination',
      [seen('a', 40, toCluster('edge')), seen('b', 1), settings()],
    ],
    ['ever', [{ ...application('a'), status: undefined }]],
  ])('has stopped if it has not looked for %s', (_, raws) => {
    expect(onlyAlarmOf(raws).affects).toEqual(['Application/argocd/a']);
  });

  it.each([
    ['a few minutes', [seen('a', 8), settings()]],
    ['hours, with no settings in view', [seen('a', 300)]],
    ['a day, where it refreshes daily', [seen('a', DAY), every('24h')]],
    [
      'two days, where it refreshes every two',
      [seen('a', 2 * DAY), every('2d')],
    ],
    ['weeks, where only webhooks refresh', [seen('a', 30 * DAY), every('0s')]],
    [
      'weeks at a suspended Application',
      [
        seen(
          'a',
          30 * DAY,
          annotated({ 'argocd.argoproj.io/skip-reconcile': '1' }),
        ),
      ],
    ],
    [
      'a restart',
      [
        seen('a', 6),
        argoController(unavailable, {
          metadata: { creationTimestamp: minutesAgo(1) },
        }),
      ],
    ],
    [
      'a moment, whatever a workload of its name says',
      [seen('a', 1), argoController(scaledToZero)],
    ],
  ])('is not blamed for %s', (_, raws) => {
    expect(alarmsOf(raws)).toEqual([]);
  });

  it('is not blamed for an Application that it rejects', () => {
    const rejected = withConditions({
      type: 'InvalidSpecError',
      lastTransitionTime: minutesAgo(DAY),
    });
    expect(onlyAlarmOf([seen('a', DAY, rejected), settings()]).code).toBe(
      'application.invalid',
    );
  });

  it('proves nothing about an old status beside a fresh one, without its settings', () => {
    const raws = [seen('a', DAY, ofEntity('shop')), seen('b', 1)];
    expect(findingsOf(raws)).toEqual([]);
    expect(reportOf(raws, { id: 'shop' }).health).toBe('unknown');
  });

  it('leads to its own pod', () => {
    const controller = argoController(unavailable);
    const alarm = onlyAlarmOf([
      seen('a', 7),
      seen('b', 8),
      controller,
      pod(
        'controller-0',
        inNamespace('argocd'),
        ownedBy(controller),
        crashing(),
      ),
    ]);
    expect(alarm.chain).toEqual([
      'Application/argocd/a',
      'StatefulSet/argocd/argocd-application-controller',
      'Pod/argocd/controller-0',
    ]);
    expect(alarm.affects).toContain('Application/argocd/b');
  });

  it('is not blamed for the age of the snapshot', () => {
    const raws = [seen('a', DAY)];
    const readAt = new Date(minutesAgo(DAY - 1));
    expect(findingsOf(raws, { observations: { readAt } })).toEqual([]);
    const lastCopy = { ...snapshotOf(raws), coverage: [] };
    expect(evaluate(lastCopy, { now: NOW }).findings).toEqual([]);
  });

  it('gives the same finding as time passes', () => {
    const scan = follow();
    const raws = [seen('a', 40), settings()];
    const opened = scan(0, raws);
    expect(opened).toHaveLength(1);
    expect(scan(DAY, raws)).toEqual(opened);
  });
});

describe('a Flux controller', () => {
  const reconciled = (name, minutes, ...more) =>
    kustomization(
      name,
      {
        spec: { interval: '10m' },
        status: {
          history: [
            {
              lastReconciled: minutesAgo(minutes),
              lastReconciledStatus: 'ReconciliationSucceeded',
            },
          ],
        },
      },
      withConditions(condition('Ready', 'True', '', '', minutes)),
      ...more,
    );
  const daily = { spec: { interval: '24h' } };
  const fluxDeployment = (name, ...more) =>
    deployment(name, inNamespace('flux-system'), ...more);
  const requested = minutes =>
    annotated({ 'reconcile.fluxcd.io/requestedAt': minutesAgo(minutes) });
  const newSpec = { metadata: { generation: 2 } };
  const following = [
    { spec: { sourceRef: { kind: 'GitRepository', name: 'repo' } } },
    { status: { lastAttemptedRevision: 'old' } },
  ];
  const fetched = minutes =>
    gitRepository('repo', withConditions(condition('Ready', 'True')), {
      status: {
        artifact: { revision: 'new', lastUpdateTime: minutesAgo(minutes) },
      },
    });

  it('is one finding, also for those that are not due yet or are stuck behind it', () => {
    expect(
      onlyAlarmOf([
        reconciled('due', 50),
        reconciled('later', 50, daily),
        kustomization('new', {
          status: { observedGeneration: -1, conditions: [] },
        }),
        kustomization(
          'cut-short',
          withConditions(condition('Ready', 'Unknown', 'Progressing', '', 45)),
        ),
        reconciled('paused', 50, { spec: { suspend: true } }),
        reconciled('sharded', 1, labelled({ 'sharding.fluxcd.io/key': 'b' })),
        helmRelease('elsewhere'),
      ]),
    ).toMatchObject({
      id: 'flux.controller-stopped:kustomize-controller',
      affects: ['cut-short', 'due', 'later', 'new'].map(
        name => `Kustomization/shop/${name}`,
      ),
    });
  });

  it.each([
    ['it leaves a request alone', [helmRelease('a', requested(25))]],
    [
      'it leaves a revision alone',
      [kustomization('a', ...following), fetched(25)],
    ],
    [
      'it is scaled to zero',
      [helmRelease('a'), fluxDeployment('helm-controller', scaledToZero)],
    ],
    ['it skips one object', [reconciled('a', 50), reconciled('b', 1)]],
  ])('has stopped if %s', (_, raws) => {
    expect(onlyAlarmOf(raws)).toMatchObject({
      code: 'flux.controller-stopped',
      affects: [expect.stringMatching(/\/a$/)],
    });
  });

  it.each([
    ['a long interval', [reconciled('a', DAY, daily)]],
    [
      'an old condition with no history',
      [kustomization('a', { spec: { interval: '1m' } })],
    ],
    ['an old release', [helmRelease('a', { spec: { interval: '1m' } })]],
    ['one that was just resumed', [reconciled('a', DAY, newSpec)]],
    [
      'one that waits for another',
      [reconciled('a', DAY, waitingFor('b')), reconciled('b', 1)],
    ],
    ['a fresh revision', [kustomization('a', ...following), fetched(2)]],
    [
      'a request that it has handled',
      [
        helmRelease('a', requested(25), {
          status: { lastHandledReconcileAt: minutesAgo(25) },
        }),
      ],
    ],
    [
      'a namesake in another namespace',
      [helmRelease('a'), deployment('helm-controller', scaledToZero)],
    ],
  ])('is not blamed for %s', (_, raws) => {
    expect(findingsOf(raws)).toEqual([]);
  });

  it('has stopped once a scanner has seen a new spec wait for long', () => {
    const scan = follow();
    const raws = [helmRelease('a', newSpec), helmRelease('b')];
    expect(scan(0, raws)).toEqual([]);
    expect(scan(15, raws)).toEqual([]);
    expect(scan(25, raws)).toMatchObject([
      { id: 'flux.controller-stopped:helm-controller', affectedCount: 2 },
    ]);
  });
});

describe('a suspended root', () => {
  const old = { metadata: { creationTimestamp: minutesAgo(90 * DAY) } };
  const suspended = days => [
    old,
    { spec: { suspend: true } },
    withConditions(condition('Ready', 'True', '', '', days * DAY)),
  ];
  const skipping = value =>
    annotated({ 'argocd.argoproj.io/skip-reconcile': value });

  it.each([
    ...['1', 't', 'T', 'true', 'True', 'TRUE'].map(one => [one, 'suspended']),
    ...['0', 'false', 'yes', 'tRUE', ' true', ''].map(one => [one, 'healthy']),
  ])('is told by skip-reconcile: "%s" as Go would', (value, health) => {
    expect(healthOfFirst([application('a', skipping(value))])).toBe(health);
  });

  it.each([
    [
      'kustomization',
      [
        kustomization('a', ...suspended(30), {
          metadata: { generation: 2 },
          spec: { sourceRef: { kind: 'GitRepository', name: 'repo' } },
          status: { lastAppliedRevision: 'main@1' },
        }),
        gitRepository('repo', { status: { artifact: { revision: 'main@9' } } }),
      ],
      'on 2030-02-03. It has not applied revision `main@9`.',
    ],
    [
      'helm-release',
      [
        helmRelease('a', ...suspended(30), {
          metadata: { generation: 5 },
          status: { observedGeneration: 5, lastAttemptedGeneration: 1 },
        }),
      ],
      'It has not applied 3 changes to its spec.',
    ],
    [
      'application',
      [
        seen('a', 30 * DAY, old, skipping('true'), {
          spec: { source: { targetRevision: 'v2' } },
          status: {
            sync: { comparedTo: { source: { targetRevision: 'v1' } } },
          },
        }),
      ],
      'It has not applied a change to its source.',
    ],
  ])(
    'says so after long, with what the %s has not applied',
    (prefix, raws, words) => {
      expect(findingsOf(raws)).toMatchObject([
        {
          code: `${prefix}.long-suspended`,
          severity: 'info',
          summary: expect.stringContaining(words),
        },
      ]);
      expect(healthOfFirst(raws)).toBe('suspended');
    },
  );

  it('says nothing after a few days, or during a decommission', () => {
    expect(findingsOf([kustomization('a', ...suspended(3))])).toEqual([]);
    const marked = annotated({ 'reconciliation-health/deleting': 'then' });
    expect(findingsOf([kustomization('a', ...suspended(30), marked)])).toEqual(
      [],
    );
  });

  it('counts from when a scanner saw it being suspended', () => {
    const raws = [helmRelease('a', ...suspended(30))];
    expect(findingsOf(raws)).toHaveLength(1);
    expect(
      findingsOf(raws, { observations: { gitOps: new Map() } }),
    ).toHaveLength(0);
  });
});
