import fc from 'fast-check';
import {
  alarmsOf,
  findingsOf,
  onlyAlarmOf,
} from '../../__testUtils__/diagnose';
import { follow, healthOfFirst } from '../../__testUtils__/follow';
import { gitRepository, unavailable } from '../../__testUtils__/gitOpsObjects';
import {
  application,
  appliedBy,
  condition,
  crashing,
  deployment,
  helmRelease,
  job,
  kustomization,
  minutesAgo,
  ownedBy,
  pod,
  withConditions,
} from '../../__testUtils__/objects';

const ready = (status, reason, message = '', minutes = 0) =>
  condition('Ready', status, reason, message, minutes);
const identities = findings => findings.map(({ id, since }) => [id, since]);

describe('a Kustomization that is tried again', () => {
  const attempt = (status, first, last, revision = 'b') => ({
    lastReconciledStatus: status,
    firstReconciled: minutesAgo(first),
    lastReconciled: minutesAgo(last),
    metadata: { revision },
  });
  const apps = (state, ...history) => [
    kustomization('apps', withConditions(state), {
      status: { history, lastAttemptedRevision: 'b' },
    }),
  ];
  const trying = ready('Unknown', 'Progressing');

  it.each([
    ['HealthCheckFailed', 'unhealthy'],
    ['ReconciliationFailed', 'apply-failed'],
    ['PruneFailed', 'prune-failed'],
  ])('shows %s by its history alone', (reason, code) => {
    const history = attempt(reason, 30, 1);
    const between = onlyAlarmOf(apps(ready('False', reason), history));
    expect(between).toMatchObject({
      code: `kustomization.${code}`,
      since: minutesAgo(30),
    });
    expect(identities(alarmsOf(apps(trying, history)))).toEqual(
      identities([between]),
    );
    expect(healthOfFirst(apps(trying, history))).toBe('degraded');
  });

  it('does not date a failure that has come back from before the last success', () => {
    expect(
      onlyAlarmOf(
        apps(
          trying,
          attempt('HealthCheckFailed', 900, 1),
          attempt('ReconciliationSucceeded', 800, 12),
        ),
      ).since,
    ).toBe(minutesAgo(12));
  });

  it.each([
    [
      'a success',
      [
        attempt('ReconciliationSucceeded', 9, 2),
        attempt('PruneFailed', 30, 20),
      ],
    ],
    [
      'the failure of another revision',
      [attempt('HealthCheckFailed', 9, 2, 'a')],
    ],
  ])('is only progressing after %s', (_, history) => {
    expect(findingsOf(apps(trying, ...history))).toEqual([]);
    expect(healthOfFirst(apps(trying, ...history))).toBe('progressing');
  });

  it('stays healthy while it applies again what has succeeded', () => {
    const again = (state, change = {}) =>
      healthOfFirst([
        kustomization(
          'apps',
          withConditions(state),
          {
            status: { lastAppliedRevision: 'b', lastAttemptedRevision: 'b' },
          },
          change,
        ),
      ]);
    expect(again(trying)).toBe('healthy');
    for (const health of [
      again(trying, { status: { lastAttemptedRevision: 'c' } }),
      again(trying, { metadata: { generation: 2 } }),
      again(ready('Unknown', 'Progressing', '', 20)),
    ])
      expect(health).toBe('progressing');
  });

  it('keeps one finding, word for word, until an attempt succeeds', () => {
    const failed = minute =>
      ready(
        'False',
        'BuildFailed',
        `/tmp/kustomization-${minute}7/a: no such file`,
        -minute,
      );
    const moment = fc.constantFrom(
      failed,
      minute => ready('Unknown', 'Progressing', '', -minute),
      minute => ready('False', 'HealthCheckCanceled', '', -minute),
      minute => ready('False', 'DependencyNotReady', '', -minute),
    );
    fc.assert(
      fc.property(fc.array(moment, { minLength: 1 }), moments => {
        const scan = follow();
        const opened = scan(0, apps(failed(0)));
        expect(opened).toHaveLength(1);
        for (const [index, state] of moments.entries())
          expect(scan(index + 1, apps(state(index + 1)))).toEqual(opened);
        expect(scan(20, apps(ready('True', '', '', -20)))).toEqual([]);
        expect(
          scan(21, apps(ready('Unknown', 'Progressing', '', -21))),
        ).toEqual([]);
      }),
      { seed: 5, numRuns: 40 },
    );
  });

  it('does not take a wait for its source for a failure', () => {
    const scan = follow();
    scan(0, apps(ready('False', 'ArtifactFailed', 'not found, retrying')));
    expect(scan(1, apps(trying))).toEqual([]);
  });

  it('forgets the failure of an earlier object of its name', () => {
    const scan = follow();
    expect(scan(0, apps(ready('False', 'BuildFailed')))).toHaveLength(1);
    const [successor] = apps(trying);
    successor.metadata.uid = 'another';
    expect(scan(1, [successor])).toEqual([]);
  });
});

describe('a release that is tried again', () => {
  const release = (failures, remediation, ...conditions) =>
    helmRelease('web', withConditions(...conditions), {
      spec: { upgrade: { remediation: { retries: 9, ...remediation } } },
      status: {
        lastAttemptedReleaseAction: 'upgrade',
        upgradeFailures: failures,
        history: [{ version: 1, status: 'deployed', chartVersion: '1.0.0' }],
      },
    });
  const released = minutes =>
    condition('Released', 'False', 'UpgradeFailed', 'timeout', minutes);
  const remediated = condition(
    'Remediated',
    'True',
    'RollbackSucceeded',
    '',
    0,
  );

  it('stays rolled back through the next attempt and its rollback', () => {
    const rounds = [
      release(
        1,
        {},
        ready('False', 'RollbackSucceeded'),
        released(1),
        remediated,
      ),
      release(1, {}, ready('Unknown', 'Progressing'), released(1), remediated),
      release(2, {}, ready('False', 'UpgradeFailed'), released(0)),
    ];
    const scan = follow();
    for (const round of rounds) {
      expect(onlyAlarmOf([round]).code).toBe('helm-release.rolled-back');
      expect(healthOfFirst([round])).toBe('degraded');
      expect(scan(0, [round])).toMatchObject([{ since: minutesAgo(1) }]);
    }
    expect(scan(1, [helmRelease('web')])).toEqual([]);
  });

  it('keeps its finding while each uninstall takes the failing pod away', () => {
    const failing = release(
      2,
      { strategy: 'uninstall' },
      ready('Unknown', 'Progressing'),
      released(1),
    );
    const web = deployment('web', unavailable, appliedBy(failing));
    const withPod = onlyAlarmOf([
      failing,
      web,
      pod('a', ownedBy(web), crashing()),
    ]);
    expect(withPod.chain).toContain('Pod/shop/a');
    expect(withPod.id).toBe(onlyAlarmOf([failing]).id);
  });

  it('is progressing when a newer change cuts its health check short, but not for ever', () => {
    const canceled = minutes => [
      helmRelease(
        'web',
        withConditions(ready('False', 'HealthCheckCanceled', '', minutes)),
      ),
    ];
    expect(findingsOf(canceled(0))).toEqual([]);
    expect(healthOfFirst(canceled(0))).toBe('progressing');
    expect(onlyAlarmOf(canceled(30)).code).toBe('helm-release.not-progressing');
  });
});

describe('a sync that is tried again', () => {
  const refused = attempt => ({
    kind: 'Service',
    name: 'web',
    status: 'SyncFailed',
    message: `error when patching "/dev/shm/${attempt}41": port is invalid`,
  });
  const hook = {
    group: 'batch',
    kind: 'Job',
    namespace: 'shop',
    name: 'migrate',
    hookType: 'PreSync',
    hookPhase: 'Failed',
  };
  const sync = (state, status = 'OutOfSync') =>
    application('web', {
      status: {
        sync: { status },
        operationState: {
          phase: 'Running',
          startedAt: minutesAgo(1),
          ...state,
        },
      },
    });
  const pausing = (
    retryCount,
    result: object = refused(retryCount),
    more = {},
  ) =>
    sync({
      retryCount,
      finishedAt: minutesAgo(0),
      message: `it failed. Retrying attempt #${retryCount} at 1:0${retryCount}PM.`,
      syncResult: { resources: [result] },
      ...more,
    });
  const attempting = retryCount =>
    sync({ retryCount, message: `Retrying operation. Attempt #${retryCount}` });

  it('is no alarm at its first retries', () => {
    expect(findingsOf([pausing(1)])).toEqual([]);
    expect(findingsOf([attempting(2)])).toEqual([]);
  });

  it('is the same finding in the midst of any later attempt', () => {
    expect(onlyAlarmOf([attempting(3)])).toEqual(onlyAlarmOf([attempting(4)]));
  });

  it('is one finding from the third retry to the last failure, and until a sync succeeds', () => {
    const scan = follow();
    const opened = scan(0, [pausing(3)]);
    expect(opened).toMatchObject([
      { code: 'application.sync-failed', since: minutesAgo(1) },
    ]);
    expect(scan(1, [attempting(3)])).toEqual(opened);
    expect(scan(2, [pausing(4)])).toEqual(opened);
    for (const later of [
      pausing(5, refused(5), { phase: 'Failed' }),
      attempting(0),
    ])
      expect(identities(scan(3, [later]))).toEqual(identities(opened));
    expect(scan(4, [sync({ phase: 'Succeeded' }, 'Synced')])).toEqual([]);
  });

  it('keeps its finding while each retry replaces the failed hook', () => {
    const failedHook = job(
      'migrate',
      withConditions(condition('Failed', 'True', '', '', 0)),
    );
    const scan = follow();
    const opened = scan(0, [pausing(1, hook), failedHook]);
    expect(opened).toMatchObject([
      { chain: [{ name: 'web' }, { name: 'migrate' }] },
    ]);
    for (const raws of [
      [attempting(1)],
      [attempting(1), failedHook],
      [pausing(5, hook, { phase: 'Failed' }), failedHook],
    ])
      expect(identities(scan(1, raws))).toEqual(identities(opened));
  });
});

describe('an error that is reworded', () => {
  const comparing = (message, minutes) => [
    application(
      'web',
      withConditions({
        type: 'ComparisonError',
        message,
        lastTransitionTime: minutesAgo(minutes),
      }),
    ),
  ];
  const CACHED = 'Manifest generation error (cached): no such path';

  it('has lasted if Argo CD has cached it', () => {
    expect(onlyAlarmOf(comparing(CACHED, 0)).code).toBe(
      'application.comparison-failed',
    );
  });

  it('stays the same finding, word for word', () => {
    const scan = follow();
    const opened = scan(0, comparing('no such path', 5));
    expect(opened).toHaveLength(1);
    expect(scan(1, comparing(CACHED, -1))).toEqual(opened);
    expect(scan(2, comparing('no such path', -2))).toEqual(opened);
  });

  it('opens for a source whose every message is new', () => {
    const scan = follow();
    const at = minute =>
      scan(minute, [
        gitRepository(
          'repo',
          withConditions(
            ready('False', 'GitOperationFailed', `port ${minute}`, -minute),
          ),
        ),
      ]);
    expect([at(0), at(2)]).toEqual([[], []]);
    expect(at(4)).toMatchObject([
      { code: 'source.failed', since: minutesAgo(0) },
    ]);
  });
});

describe('a wait for a dependency that is ready', () => {
  const waiting = (why, minutes) => [
    kustomization('base'),
    kustomization(
      'apps',
      { spec: { dependsOn: [{ name: 'base' }] } },
      withConditions(
        ready(
          'False',
          'DependencyNotReady',
          `dependency 'shop/base' ${why}`,
          minutes,
        ),
      ),
    ),
  ];

  it.each(['fails its readyExpr', 'revision is not up to date'])(
    'counts after an hour of "%s"',
    why => {
      expect(findingsOf(waiting(why, 20))).toEqual([]);
      expect(onlyAlarmOf(waiting(why, 90)).chain).toEqual([
        'Kustomization/shop/apps',
        'Kustomization/shop/base',
      ]);
    },
  );
});

it('says in which cluster the members of a degraded Application are', () => {
  expect(
    onlyAlarmOf([
      application('web', {
        spec: { destination: { server: 'https://edge.test' } },
        status: { health: { status: 'Degraded' } },
      }),
    ]).summary,
  ).toContain('in another cluster, `https://edge.test`');
});
