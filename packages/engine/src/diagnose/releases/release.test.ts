import {
  alarmsOf,
  findingsOf,
  onlyAlarmOf,
  reportOf,
} from '../../__testUtils__/diagnose';
import {
  appliedBy,
  changed,
  claim,
  condition,
  crashing,
  csiDriver,
  daemonSet,
  helmRelease,
  labelled,
  minutesAgo,
  ofEntity,
  ownedBy,
  pod,
  secret,
  statefulSet,
  volume,
  withConditions,
} from '../../__testUtils__/objects';

const TIMEOUT =
  "timeout waiting for: [DaemonSet/shop/driver status: 'InProgress']";
const history = (...statuses) => ({
  status: {
    history: statuses.map((status, index) => ({
      version: statuses.length - index,
      status,
      name: 'disk',
      namespace: 'shop',
      chartVersion: `1.${statuses.length - index}.0`,
      lastDeployed: minutesAgo(40),
    })),
  },
});
const upgradeFailures = count => ({
  status: { lastAttemptedReleaseAction: 'upgrade', upgradeFailures: count },
});
const remediation = settings => ({
  spec: { upgrade: { remediation: settings } },
});
const failing = (reason, message = '', ...others) =>
  withConditions(condition('Ready', 'False', reason, message), ...others);
const disk = (...changes) => helmRelease('disk', ...changes);
const record = (version, status) =>
  secret(
    `sh.helm.release.v1.disk.v${version}`,
    labelled({ owner: 'helm', name: 'disk', version: `${version}`, status }),
  );

const deadEnd = disk(
  remediation({ retries: 3 }),
  upgradeFailures(1),
  history('failed', 'failed'),
  failing(
    'UpgradeFailed',
    TIMEOUT,
    condition('Stalled', 'True', 'MissingRollbackTarget'),
  ),
);
const driver = daemonSet('driver', appliedBy(deadEnd), {
  status: { numberReady: 0 },
});
const driverPod = pod('driver-1', ownedBy(driver), crashing());

describe('the state of a release', () => {
  const v2beta1 = { apiVersion: 'helm.toolkit.fluxcd.io/v2beta1' };
  const retryOnFailure = {
    spec: { upgrade: { strategy: { name: 'RetryOnFailure' } } },
  };
  const rolledBack = condition('Remediated', 'True', 'RollbackSucceeded');
  const spent = condition('Stalled', 'True', 'RetriesExceeded');

  it.each([
    ['missing-rollback-target', /force/, deadEnd],
    [
      'missing-rollback-target',
      /force/,
      changed(deadEnd, { apiVersion: 'helm.toolkit.fluxcd.io/v2beta2' }),
    ],
    [
      'retries-exhausted',
      /--reset/,
      disk(upgradeFailures(1), failing('UpgradeFailed', '', spent)),
    ],
    [
      'retries-exhausted',
      /suspend and resume/,
      disk(v2beta1, failing('UpgradeFailed', 'upgrade retries exhausted')),
    ],
    [
      'retries-exhausted',
      /rolled back.*1\.1\.0[^]*roll forward/,
      disk(
        upgradeFailures(2),
        history('failed', 'deployed'),
        failing('RollbackSucceeded', '', spent, rolledBack),
      ),
    ],
    [
      'rolled-back',
      /roll forward/,
      disk(
        remediation({ retries: 5 }),
        upgradeFailures(1),
        history('deployed', 'failed'),
        failing('RollbackSucceeded', '', rolledBack),
      ),
    ],
    [
      'pending-lock',
      /helm rollback/,
      disk(
        v2beta1,
        failing(
          'UpgradeFailed',
          'another operation (install/upgrade/rollback) is in progress',
        ),
      ),
    ],
    [
      'pending-lock',
      /by itself/,
      disk(
        history('pending-upgrade'),
        withConditions(condition('Ready', 'Unknown', 'Progressing')),
      ),
    ],
    [
      'frozen-uninstall',
      /helm uninstall/,
      disk(failing('UpgradeFailed', '"disk" has no deployed releases', spent)),
    ],
    [
      'frozen-uninstall',
      /helm uninstall/,
      disk(history('uninstalling'), failing('StateError')),
    ],
    [
      'keeps-failing',
      /keeps trying/,
      disk(retryOnFailure, upgradeFailures(7), failing('UpgradeFailed')),
    ],
    [
      'keeps-failing',
      /survived an earlier uninstall/,
      disk(
        {
          spec: { install: { remediation: { retries: -1 } } },
          status: { installFailures: 9 },
        },
        failing('InstallFailed', 'host is already bound'),
      ),
    ],
    [
      'failed',
      /values-a/,
      disk(failing('ValuesError', 'could not resolve ConfigMap values-a')),
    ],
    [
      'not-progressing',
      /past its timeout/,
      disk(withConditions(condition('Ready', 'Unknown', 'Progressing'))),
    ],
    [
      'source-not-ready',
      /does not exist/,
      disk(
        { spec: { chartRef: { kind: 'OCIRepository', name: 'charts' } } },
        failing('SourceNotReady'),
      ),
    ],
    [
      'dependency-not-ready',
      /`shop\/base`, which does not exist/,
      disk(
        { spec: { dependsOn: [{ name: 'base' }] } },
        failing('DependencyNotReady'),
      ),
    ],
  ])('%s has its own remedy: %s', (state, words, release) => {
    expect(onlyAlarmOf([release])).toMatchObject({
      code: `helm-release.${state}`,
      text: expect.stringMatching(words),
    });
  });

  const justStarted = withConditions(
    condition('Ready', 'Unknown', 'Progressing', '', 1),
  );
  it.each([
    ['ready', disk(history('deployed'), remediation({ retries: 3 }))],
    ['upgrading', disk(history('pending-upgrade', 'deployed'), justStarted)],
    [
      'within a long timeout',
      disk(
        { spec: { timeout: '1h' } },
        withConditions(condition('Ready', 'Unknown', 'Progressing')),
      ),
    ],
    [
      'retrying after one failure',
      disk(retryOnFailure, upgradeFailures(1), failing('UpgradeFailed')),
    ],
    ['suspended', changed(deadEnd, { spec: { suspend: true } })],
    [
      'stalled on an earlier spec',
      changed(deadEnd, { metadata: { generation: 2 } }),
    ],
    [
      'unlocked by Flux',
      disk(history('failed', 'deployed'), failing('PendingRelease')),
    ],
  ])('is quiet when %s', (_, release) => {
    expect(alarmsOf([release])).toEqual([]);
  });
});

describe('a release whose history says uninstalling', () => {
  const installs = (failures, retries) => ({
    spec: { install: { remediation: { retries, remediateLastFailure: true } } },
    status: {
      lastAttemptedReleaseAction: 'install',
      installFailures: failures,
    },
  });
  const uninstallsOnFailure = remediation({
    retries: 2,
    strategy: 'uninstall',
  });
  const succeeded = condition('Remediated', 'True', 'UninstallSucceeded');
  const refused = condition('Remediated', 'False', 'UninstallFailed');
  const spent = condition('Stalled', 'True', 'RetriesExceeded');
  const willRetry = condition('Reconciling', 'True', 'ProgressingWithRetry');
  const running = (action, minutes) =>
    condition(
      'Reconciling',
      'True',
      'Progressing',
      `Running '${action}' action with timeout of 5m0s`,
      minutes,
    );
  const installing = (minutes, ...others) =>
    withConditions(
      condition('Ready', 'Unknown', 'Progressing', '', minutes),
      running('install', minutes),
      ...others,
    );
  const justFailed = (reason, ...others) =>
    withConditions(condition('Ready', 'False', reason, '', 1), ...others);
  const leftover = record(1, 'uninstalling');

  it.each(
    [
      [
        'retries are left',
        'retrying',
        undefined,
        [
          installs(1, 2),
          justFailed('UninstallSucceeded', succeeded, willRetry),
        ],
      ],
      [
        'retries are left after several failures',
        'retrying',
        'keeps-failing',
        [installs(2, 5), failing('InstallFailed', '', succeeded, willRetry)],
      ],
      [
        'an upgrade has retries left',
        'retrying',
        undefined,
        [
          uninstallsOnFailure,
          upgradeFailures(1),
          justFailed('UpgradeFailed', succeeded, willRetry),
        ],
      ],
      [
        'its retries are spent',
        'retries-exhausted',
        'retries-exhausted',
        [installs(2, 1), failing('InstallFailed', '', succeeded, spent)],
      ],
      [
        'the retries of an upgrade are spent',
        'retries-exhausted',
        'retries-exhausted',
        [
          uninstallsOnFailure,
          upgradeFailures(3),
          failing('UninstallSucceeded', '', succeeded, spent),
        ],
      ],
      [
        'the next install is under way',
        'progressing',
        undefined,
        [installs(1, 2), installing(1, succeeded)],
      ],
      [
        'the next install is late',
        'progressing',
        'not-progressing',
        [installs(1, 2), installing(30, succeeded)],
      ],
      [
        'an install follows an uninstall that only timed out',
        'progressing',
        'not-progressing',
        [installs(1, 2), installing(30, refused)],
      ],
      [
        'the next install failed',
        'retrying',
        'keeps-failing',
        [
          installs(2, 5),
          failing('InstallFailed', 'cannot render', succeeded, willRetry),
        ],
      ],
      [
        'the next install lacks its values',
        'failed',
        'failed',
        [installs(1, 2), failing('ValuesError', '', succeeded)],
      ],
      [
        'it was uninstalled for a new name, and cannot be installed',
        'failed',
        'failed',
        [
          failing(
            'ValuesError',
            '',
            condition('Released', 'False', 'UninstallSucceeded'),
          ),
        ],
      ],
      [
        'the uninstall is still running',
        'retrying',
        undefined,
        [installs(1, 2), justFailed('InstallFailed', running('uninstall', 1))],
        leftover,
      ],
      [
        'the uninstall has outrun its timeout',
        'frozen-uninstall',
        'frozen-uninstall',
        [
          installs(1, 2),
          failing('InstallFailed', '', running('uninstall', 30)),
        ],
        leftover,
      ],
      [
        'the uninstall failed',
        'frozen-uninstall',
        'frozen-uninstall',
        [installs(1, 2), failing('UninstallFailed', '', refused, willRetry)],
      ],
      [
        'nothing says that it finished',
        'frozen-uninstall',
        'frozen-uninstall',
        [withConditions(condition('Ready', 'Unknown', 'Progressing'))],
      ],
      [
        'Flux finds a record after an earlier success',
        'frozen-uninstall',
        'frozen-uninstall',
        [failing('StateError', '', succeeded)],
      ],
      [
        'Helm refuses an upgrade after an earlier success',
        'frozen-uninstall',
        'frozen-uninstall',
        [
          failing(
            'UpgradeFailed',
            '"disk" has no deployed releases',
            succeeded,
          ),
        ],
      ],
      [
        "Helm's own record is still there",
        'frozen-uninstall',
        'frozen-uninstall',
        [installs(2, 1), failing('InstallFailed', '', succeeded, spent)],
        leftover,
      ],
    ].map(([when, state, code, changes, stored]) => ({
      when,
      state,
      code,
      changes,
      stored,
    })),
  )('is $state when $when', ({ state, code, changes, stored }) => {
    const release = disk(ofEntity('disk'), history('uninstalling'), ...changes);
    const objects = stored ? [release, stored] : [release];
    expect(reportOf(objects, { id: 'disk' }).releases[0].state).toBe(state);
    expect(alarmsOf(objects).map(alarm => alarm.code)).toEqual(
      code ? [`helm-release.${code}`] : [],
    );
  });

  it('says that Flux uninstalled it, and offers a retry', () => {
    const release = disk(
      ofEntity('disk'),
      history('uninstalling'),
      installs(2, 1),
      failing('InstallFailed', '', succeeded, spent),
    );
    expect(reportOf([release], { id: 'disk' })).toMatchObject({
      releases: [{ history: [{ status: 'uninstalled' }] }],
      findings: [
        {
          summary: expect.stringMatching('Flux uninstalled it'),
          actions: ['retry-release'],
        },
      ],
    });
  });
});

describe('a release at the dead end', () => {
  it('leads to the workload and pod behind the timeout, in one finding', () => {
    expect(onlyAlarmOf([deadEnd, driver, driverPod])).toMatchObject({
      code: 'helm-release.missing-rollback-target',
      chain: [
        'HelmRelease/shop/disk',
        'DaemonSet/shop/driver',
        'Pod/shop/driver-1',
      ],
      summary: expect.stringMatching('no topology label'),
      actions: ['retry-release', 'uninstall-release'],
    });
  });

  it('keeps its identity when the workload recovers', () => {
    const recovered = [deadEnd, daemonSet('driver', appliedBy(deadEnd))];
    expect(onlyAlarmOf(recovered).id).toBe(
      onlyAlarmOf([deadEnd, driver, driverPod]).id,
    );
  });

  it('offers no uninstall while an earlier revision is deployed', () => {
    const alarm = onlyAlarmOf([
      deadEnd,
      driver,
      driverPod,
      record(9, 'deployed'),
      record(10, 'failed'),
    ]);
    expect(alarm).toMatchObject({
      actions: ['retry-release'],
      summary: expect.stringMatching('Revision 9 is still deployed'),
    });
    expect(alarm.text).not.toMatch('strategy: uninstall');
  });
});

describe('the uninstall strategy', () => {
  const csi = csiDriver('disk.test', appliedBy(deadEnd));
  const served = volume('pv-1', { spec: { csi: { driver: 'disk.test' } } });
  const socket = {
    spec: {
      template: {
        spec: {
          volumes: [
            {
              name: 'socket',
              hostPath: { path: '/var/lib/kubelet/plugins/disk.test/' },
            },
          ],
        },
      },
    },
  };
  const withData = [
    ['a claim', [claim('data', appliedBy(deadEnd))]],
    [
      'claim templates',
      [
        statefulSet('db', appliedBy(deadEnd), {
          spec: { volumeClaimTemplates: [{ metadata: { name: 'data' } }] },
        }),
      ],
    ],
    ['a served volume', [csi, served]],
    [
      'a volume served through its socket',
      [daemonSet('plugin', appliedBy(deadEnd), socket), served],
    ],
  ];
  const offersPatch = (objects, options = {}) =>
    findingsOf([deadEnd, driver, driverPod, objects], options).some(
      ({ text }) => text.includes('      strategy: uninstall'),
    );

  it('is offered to a driver that serves no volume', () => {
    expect(
      offersPatch([
        csi,
        volume('pv-2', { spec: { csi: { driver: 'other.test' } } }),
      ]),
    ).toBe(true);
  });

  it.each(withData)('is not offered to a release with %s', (_, objects) => {
    expect(offersPatch(objects)).toBe(false);
  });

  it.each(['PersistentVolume', 'PersistentVolumeClaim'])(
    'is not offered where %s was not read',
    kind => {
      expect(offersPatch([csi], { unread: [kind] })).toBe(false);
    },
  );

  const risky = disk(
    remediation({ retries: 1, strategy: 'uninstall' }),
    history('deployed'),
  );
  it.each(withData)('is warned about on a release with %s', (_, objects) => {
    expect(onlyAlarmOf([risky, objects]).code).toBe(
      'helm-release.uninstall-risks-data',
    );
  });

  it('is fine on a release without data', () => {
    expect(findingsOf([risky, daemonSet('driver', appliedBy(risky))])).toEqual(
      [],
    );
  });

  it('is noted for a release that is set up for the dead end', () => {
    const installing = withConditions(
      condition('Ready', 'Unknown', 'Progressing', '', 1),
    );
    expect(
      findingsOf([disk(remediation({ retries: 3 }), installing)]),
    ).toMatchObject([{ code: 'helm-release.dead-end-risk', severity: 'info' }]);
    expect(findingsOf([disk(installing)])).toEqual([]);
  });
});

describe('a release in the middle of another attempt', () => {
  const attempt = failures =>
    helmRelease('web', {
      spec: { upgrade: { strategy: { name: 'RetryOnFailure' } } },
      status: {
        upgradeFailures: failures,
        conditions: [
          condition('Ready', 'Unknown', 'Progressing', '', 1),
          condition('Released', 'False', 'UpgradeFailed'),
        ],
      },
    });

  it('keeps the finding that its earlier failures raised', () => {
    expect(onlyAlarmOf([attempt(5)]).code).toBe('helm-release.keeps-failing');
    expect(alarmsOf([attempt(1)])).toEqual([]);
  });
});
