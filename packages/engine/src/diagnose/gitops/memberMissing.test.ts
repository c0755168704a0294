import {
  alarmsOf,
  findingsOf,
  onlyAlarmOf,
  reportOf,
  snapshotOf,
} from '../../__testUtils__/diagnose';
import { follow, healthOfFirst } from '../../__testUtils__/follow';
import { clusterRole, notReady } from '../../__testUtils__/gitOpsObjects';
import {
  annotated,
  application,
  condition,
  deletedAgo,
  deployment,
  helmRelease,
  kustomization,
  minutesAgo,
  namespace,
  NOW,
  ofEntity,
  secret,
  service,
  withConditions,
} from '../../__testUtils__/objects';
import { evaluate } from '../evaluate';

const WEB = 'shop_web_apps_Deployment';
const web = {
  group: 'apps',
  kind: 'Deployment',
  namespace: 'shop',
  name: 'web',
};
const listing = (...ids) => ({
  status: { inventory: { entries: ids.map(id => ({ id })) } },
});
const showing = (resource, more = {}) => ({
  status: {
    sync: { status: 'OutOfSync' },
    resources: [{ ...resource, status: 'OutOfSync', ...more }],
  },
});
const synced = (resources, minutes = 5, more = {}) => ({
  status: {
    operationState: {
      phase: 'Succeeded',
      finishedAt: minutesAgo(minutes),
      syncResult: {
        resources: resources.map(one => ({ ...one, status: 'Synced' })),
      },
      ...more,
    },
  },
});
const running = withConditions(
  condition('Ready', 'Unknown', 'Progressing', '', 1),
);
const deleting = annotated({ 'reconciliation-health/deleting': minutesAgo(9) });
const roots = [
  [
    'application',
    (...more) => application('app', showing(web), synced([web]), ...more),
  ],
  ['kustomization', (...more) => kustomization('app', listing(WEB), ...more)],
  ['helm-release', (...more) => helmRelease('app', listing(WEB), ...more)],
] as const;

describe.each(roots)('a ready %s that lists a Deployment', (prefix, root) => {
  it('is degraded without it, and so is its entity', () => {
    const alarm = onlyAlarmOf([root()]);
    expect(alarm.code).toBe(`${prefix}.member-missing`);
    expect(alarm.summary).toContain('Deployment `web`');
    expect(healthOfFirst([root()])).toBe('degraded');
    expect(reportOf([root(ofEntity('shop'))], { id: 'shop' }).health).toBe(
      'degraded',
    );
  });

  it('is healthy with it', () => {
    expect(findingsOf([root(), deployment('web')])).toEqual([]);
    expect(healthOfFirst([root(), deployment('web')])).toBe('healthy');
  });

  it('raises nothing where Deployments were not read', () => {
    expect(findingsOf([root()], { unread: ['Deployment'] })).toEqual([]);
  });

  it('raises nothing while it, its parent or the namespace is being removed', () => {
    const { apiVersion, kind, metadata } = root();
    const id = `${metadata.namespace}_app_${apiVersion.split('/')[0]}_${kind}`;
    for (const raws of [
      [root(deleting)],
      [root(), kustomization('parent', listing(id), deleting)],
      [root(), namespace('shop', deletedAgo(0))],
    ])
      expect(alarmsOf(raws)).toEqual([]);
  });

  it('gives a scanner a moment to see it come back, and then keeps one start', () => {
    const scan = follow();
    expect(scan(0, [root(), deployment('web')])).toEqual([]);
    expect(scan(1, [root()])).toEqual([]);
    const opened = scan(2, [root()]);
    expect(opened).toMatchObject([{ since: minutesAgo(-1) }]);
    expect(scan(3, [root()])).toEqual(opened);
    expect(scan(4, [root(), deployment('web')])).toEqual([]);
  });
});

describe('what is not missed', () => {
  it.each([
    ['a Job', [kustomization('app', listing('shop_seed_batch_Job'))]],
    [
      'a Secret, though another was read',
      [helmRelease('app', listing('shop_key__Secret')), secret('record')],
    ],
    [
      'an object that has no namespace, listed with one',
      [
        helmRelease(
          'app',
          listing('shop_view_rbac.authorization.k8s.io_ClusterRole'),
        ),
        clusterRole('view'),
      ],
    ],
    ['a hook', [application('app', showing(web, { hook: true }))]],
    [
      'what waits to be pruned',
      [application('app', showing(web, { requiresPruning: true }))],
    ],
    ['a member mid-apply', [kustomization('app', listing(WEB), running)]],
    ['a member mid-upgrade', [helmRelease('app', listing(WEB), running)]],
    [
      'a member mid-sync',
      [
        application(
          'app',
          showing(web),
          synced([web], 0, { phase: 'Running' }),
        ),
      ],
    ],
    [
      'a member of a sync that has just ended',
      [application('app', showing(web), synced([web], 0.1))],
    ],
    [
      'a member of a suspended root',
      [kustomization('app', listing(WEB), { spec: { suspend: true } })],
    ],
    [
      'a member in a cluster that is not in view',
      [
        kustomization('app', listing(WEB), {
          spec: { kubeConfig: { secretRef: { name: 'far' } } },
        }),
      ],
    ],
  ])('is %s', (_, raws) => {
    expect(findingsOf(raws)).toEqual([]);
  });

  it('is what a failure explains', () => {
    expect(
      onlyAlarmOf([kustomization('app', listing(WEB), notReady('BuildFailed'))])
        .code,
    ).toBe('kustomization.build-failed');
  });

  it('is what no sync has brought yet, though that is not healthy either', () => {
    const raws = [application('app', showing(web), synced([]))];
    expect(findingsOf(raws)).toMatchObject([
      { code: 'application.member-missing', severity: 'info' },
    ]);
    expect(healthOfFirst(raws)).toBe('progressing');
  });
});

it('shows on an entity that selects only what is left, and not on its neighbours', () => {
  const healthOf = (id, ...services) =>
    reportOf(
      [
        kustomization(
          'app',
          listing(WEB, 'shop_web__Service', 'shop_api__Service'),
        ),
        services,
      ],
      { id },
    ).health;
  const api = service('api', ofEntity('api'));
  expect(healthOf('api', api, service('web'))).toBe('degraded');
  const shared = [api, service('web', ofEntity('web'))];
  expect(healthOf('web', ...shared)).toBe('degraded');
  expect(healthOf('api', ...shared)).toBe('healthy');
});

it('misses what the last sync left as it was, unless a person picked what to sync', () => {
  const severityAfter = operation =>
    findingsOf([
      application('app', showing(web), synced([], 5, { operation }), {
        status: {
          sync: { revision: 'one' },
          operationState: { syncResult: { revision: 'one' } },
        },
      }),
    ]).map(({ severity }) => severity);
  const sync = { resources: [{ kind: 'Service', name: 'web' }] };
  expect(severityAfter({ sync, initiatedBy: { automated: true } })).toEqual([
    'warning',
  ]);
  expect(severityAfter({ sync })).toEqual(['info']);
});

it('keeps a missing member open through an attempt', () => {
  const scan = follow();
  const opened = scan(0, [kustomization('app', listing(WEB))]);
  expect(opened).toHaveLength(1);
  expect(scan(1, [kustomization('app', listing(WEB), running)])).toEqual(
    opened,
  );
});

it('misses a member in the cluster that a hub deploys to, once that was read', () => {
  const hub = snapshotOf([
    application('app', showing(web), synced([web]), {
      spec: { destination: { server: '', name: 'edge' } },
    }),
    deployment('web'),
  ]);
  const summariesWith = spoke =>
    evaluate(
      { ...hub, others: [{ ...spoke, identity: { name: 'edge' } }] },
      { now: NOW },
    ).findings.map(({ summary }) => summary);
  expect(summariesWith(snapshotOf([]))).toEqual([
    expect.stringContaining('Deployment `web` in cluster `edge`'),
  ]);
  expect(summariesWith(snapshotOf([deployment('web')]))).toEqual([]);
  expect(summariesWith({ objects: [], coverage: [] })).toEqual([]);
});

describe('drift', () => {
  const drifted = (mode, lines, minutes = 2, ...more) =>
    helmRelease(
      'app',
      { spec: { driftDetection: { mode } } },
      withConditions(
        condition('Ready', 'True'),
        condition(
          'Drifted',
          'True',
          'DriftDetected',
          `It has drifted:\n${lines}`,
          minutes,
        ),
      ),
      ...more,
    );
  const CHANGED = 'Service/shop/web changed (0 additions, 1 changes)';

  it.each([
    ['warn', 0],
    ['enabled', 10],
  ])('of a release in mode %s is reported', (mode, minutes) => {
    const raws = [drifted(mode, CHANGED, minutes)];
    expect(onlyAlarmOf(raws)).toMatchObject({
      code: 'helm-release.drifted',
      summary: expect.stringContaining('Service `web` was changed'),
    });
    expect(healthOfFirst(raws)).toBe('degraded');
  });

  it.each([
    ['is being corrected', drifted('enabled', CHANGED)],
    ['is not detected any more', drifted('disabled', CHANGED, 60)],
    [
      'is a Job that has been cleared away',
      drifted('warn', 'Job/shop/a removed'),
    ],
    ['is a decommission', drifted('warn', CHANGED, 2, deleting)],
  ])('that %s is not', (_, release) => {
    expect(findingsOf([release])).toEqual([]);
  });

  it('is one finding with what is missing', () => {
    expect(
      onlyAlarmOf([drifted('warn', CHANGED, 2, listing(WEB))]).text,
    ).toContain(CHANGED);
  });

  const source = { repoURL: 'https://git.test/shop', path: 'web' };
  const manual = (revision, comparedTo = source) => [
    application('app', showing(web), synced([web], 30), {
      status: {
        sync: { revision, comparedTo: { source: { ...comparedTo, helm: {} } } },
        operationState: { syncResult: { revision: 'one', source } },
      },
    }),
    deployment('web'),
  ];

  it('of an Application without auto-sync is told from a change that waits for a sync', () => {
    expect(onlyAlarmOf(manual('one')).summary).toContain('has drifted');
    expect(findingsOf(manual('two'))).toEqual([]);
    expect(findingsOf(manual('one', { ...source, path: 'v2' }))).toEqual([]);
  });

  const healed = (
    count,
    minutes,
    status = 'OutOfSync',
    phase = 'Succeeded',
  ) => [
    application(
      'app',
      showing(web, { status }),
      synced([web], minutes, {
        phase,
        operation: { sync: { autoHealAttemptsCount: count } },
      }),
      {
        spec: { syncPolicy: { automated: { selfHeal: true } } },
        status: { sync: { status } },
      },
    ),
    deployment('web'),
  ];

  it('that self-healing does not end is one unchanging finding', () => {
    const scan = follow();
    const opened = scan(0, healed(6, 2));
    expect(opened).toMatchObject([{ code: 'application.out-of-sync' }]);
    expect(scan(3, healed(7, -3, 'OutOfSync', 'Running'))).toEqual(opened);
    expect(scan(4, healed(7, -3, 'Synced'))).toEqual(opened);
    expect(scan(9, healed(8, -8))).toEqual(opened);
    expect(scan(16, healed(8, -8, 'Synced'))).toEqual([]);
  });

  it.each([
    ['twice', healed(2, 2)],
    ['just now, for the sixth time', healed(6, 0.1)],
    ['often, and for good', healed(900, 2, 'Synced')],
  ])('that was healed %s is no loop', (_, raws) => {
    expect(findingsOf(raws)).toEqual([]);
  });
});
