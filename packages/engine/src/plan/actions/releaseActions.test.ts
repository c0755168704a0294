import {
  annotated,
  appliedBy,
  builder,
  changed,
  claim,
  condition,
  configMap,
  cronJob,
  csiDriver,
  daemonSet,
  definition,
  helmRelease,
  inNamespace,
  job,
  jobComplete,
  kustomization,
  mounting,
  namespace,
  ownedBy,
  pod,
  statefulSet,
  volume,
  volumeOf,
  withConditions,
} from '../../__testUtils__/objects';
import {
  consentTo,
  deadEndRelease,
  helmRecord,
  inventoried,
  planOf,
  protect,
  teamA,
} from '../../__testUtils__/plans';

const release = deadEndRelease('disk');
const own = appliedBy(release);
const driver = daemonSet('driver', own, {
  spec: { template: { spec: mounting('data') } },
});
const data = claim('data', own);
const keep = annotated({ 'helm.sh/resource-policy': 'keep' });
const database = builder('example.test/v1', 'Database');

/** The release with these objects, both live and in its stored manifest. */
const installed = (objects, root = release, options = {}) => [
  root,
  objects,
  helmRecord(root, objects, options),
];
const withData = (root = release) => [
  installed([driver, data], root),
  pod('driver-1', ownedBy(driver)),
  volumeOf(data),
];
const uninstall = (objects, options = {}) =>
  planOf('uninstall-release', release, objects, options);

describe('uninstall-release', () => {
  it('retains, uninstalls, verifies, creates it again and checks the binding', () => {
    const { steps, removes, plan } = uninstall(withData());
    expect(steps).toEqual([
      'patch PersistentVolume/pv-data',
      'delete HelmRelease/shop/disk',
      'gone PersistentVolumeClaim/shop/data',
      'patch PersistentVolume/pv-data',
      'gone HelmRelease/shop/disk',
      'create HelmRelease/shop/disk',
      'release-settled HelmRelease/shop/disk',
      'bound-again PersistentVolume/pv-data',
    ]);
    expect(removes).toEqual([
      'DaemonSet/shop/driver',
      'HelmRelease/shop/disk',
      'PersistentVolumeClaim/shop/data',
      'Pod/shop/driver-1',
      'Secret/shop/sh.helm.release.v1.disk.v2',
    ]);
    expect(JSON.stringify(plan)).not.toMatch('hunter2');
  });

  it('previews the latest stored manifest, not the labels or an older revision', () => {
    const old = configMap('old', own);
    const objects = [
      release,
      driver,
      old,
      helmRecord(release, [driver, old], { version: 9 }),
      helmRecord(release, [driver], { version: 10 }),
    ];
    expect(uninstall(objects)).toMatchObject({
      warned: ['survivors'],
      removes: expect.not.arrayContaining(['ConfigMap/shop/old']),
    });
  });

  it('honours keep in the stored manifest, and not on the live object', () => {
    const claimRef = 'PersistentVolumeClaim/shop/data';
    expect(
      uninstall([
        release,
        data,
        volumeOf(data),
        helmRecord(release, [changed(data, keep)]),
      ]).removes,
    ).not.toContain(claimRef);
    expect(
      uninstall([
        release,
        changed(data, keep),
        volumeOf(data),
        helmRecord(release, [data]),
      ]),
    ).toMatchObject({
      removes: expect.arrayContaining([claimRef]),
      warned: ['keep-ignored'],
    });
  });

  it.each(['Retain', 'Delete'])(
    "retains a StatefulSet's claims that are set to %s, since the new install may change that",
    whenDeleted => {
      const set = statefulSet('db', own, {
        spec: {
          volumeClaimTemplates: [{ metadata: { name: 'data' } }],
          persistentVolumeClaimRetentionPolicy: { whenDeleted },
        },
      });
      const disk = claim('data-db-0');
      const { steps, fates } = uninstall([
        installed([set]),
        disk,
        volumeOf(disk),
      ]);
      expect([steps[0], fates]).toEqual([
        'patch PersistentVolume/pv-data-db-0',
        { 'pv-data-db-0': 'kept' },
      ]);
    },
  );

  it("calls a custom resource's effect unknown, and retains the claims named after it", () => {
    const disk = claim('pgdata-orders-0');
    const { steps, fates, plan } = uninstall([
      installed([database('orders', own)]),
      disk,
      volumeOf(disk),
    ]);
    expect(steps[0]).toBe('patch PersistentVolume/pv-pgdata-orders-0');
    expect(fates).toEqual({
      orders: 'unknown',
      'pv-pgdata-orders-0': 'unknown',
    });
    expect(plan.unknownEffects).toMatchObject([
      { name: 'Database/shop/orders' },
    ]);
  });

  it('retains a claim that is a hook, and those that a delete hook could reach', () => {
    const hook = (kind, name, event) => ({
      hooks: [{ kind, name, events: [event] }],
    });
    for (const options of [
      hook('PersistentVolumeClaim', 'data', 'pre-install'),
      hook('Job', 'sweep', 'post-delete'),
    ]) {
      const { steps, fates } = uninstall([
        installed([driver], release, options),
        data,
        volumeOf(data),
      ]);
      expect([steps[0], fates]).toEqual([
        'patch PersistentVolume/pv-data',
        { 'pv-data': 'unknown' },
      ]);
    }
  });

  it('does not count a finished Job without pods as a user of its claim', () => {
    expect(
      uninstall([
        withData(),
        job('migrate', jobComplete, {
          spec: { template: { spec: mounting('data') } },
        }),
      ]).blocked,
    ).toEqual([]);
  });

  it('is blocked in a live cluster that lacks its source', () => {
    const objects = installed(
      [driver],
      changed(release, {
        spec: { chartRef: { kind: 'OCIRepository', name: 'charts' } },
      }),
    );
    expect(uninstall(objects, { unread: [] }).blocked).toEqual([
      'prerequisite-not-ready',
    ]);
  });

  it('asks for claims everywhere when a cluster-scoped resource goes', () => {
    const tenant = builder(
      'example.test/v1',
      'Tenant',
      {},
      { namespaced: false },
    )('blue', own);
    expect(uninstall(installed([tenant])).needs).toContainEqual({
      kind: { group: '', kind: 'PersistentVolumeClaim' },
    });
  });

  it('lists each hook that will run', () => {
    const hooks = ['pre-delete', 'post-install', 'test'].map(event => ({
      kind: 'Job',
      name: event,
      events: [event],
    }));
    expect(
      uninstall(
        installed([driver], release, { hooks }),
      ).plan.unknownEffects.map(({ name }) => name),
    ).toEqual(['Job/post-install', 'Job/pre-delete']);
  });

  const parent = kustomization(
    'apps',
    inNamespace('flux-system'),
    inventoried(release),
  );
  const child = changed(release, appliedBy(parent));

  it('lets a verified parent create it again, and hurries only a parent that consents', () => {
    const home = namespace('shop', consentTo('team-a'));
    const stepsWith = (...changes) =>
      uninstall(
        [home, changed(parent, ...changes), installed([driver], child)],
        { asker: teamA },
      ).steps.slice(2, -1);
    expect(stepsWith(consentTo('team-a'))).toEqual([
      'patch Kustomization/flux-system/apps',
      'replaced HelmRelease/shop/disk',
    ]);
    expect(stepsWith()).toEqual(['replaced HelmRelease/shop/disk']);
  });

  it('stops before the delete if the parent has gone meanwhile', () => {
    expect(
      uninstall([parent, installed([driver], child)]).recheck(
        installed([driver], child),
      ),
    ).toEqual(['parent-cannot-recreate']);
  });

  it('uses a saved copy where the parent does not list it', () => {
    expect(
      uninstall([changed(parent, inventoried()), installed([driver], child)])
        .steps,
    ).toContain('create HelmRelease/shop/disk');
  });

  const databases = definition('databases.example.test', own, {
    spec: { group: 'example.test', names: { kind: 'Database' } },
  });
  const storage = namespace('storage', own);
  const variant = (...changes) =>
    installed([driver], changed(release, ...changes));

  it.each([
    [
      'uninstall-skipped',
      'it is suspended',
      variant({ spec: { suspend: true } }),
    ],
    [
      'uninstall-skipped',
      'its service account is gone',
      variant({ spec: { serviceAccountName: 'deployer' } }),
    ],
    [
      'uninstall-skipped',
      'its history is empty',
      variant({ status: { history: [] } }),
    ],
    [
      'uninstall-skipped',
      'it has no storage namespace',
      variant({ status: { storageNamespace: '' } }),
    ],
    ['uninstall-skipped', 'Helm has no record', [release, driver]],
    [
      'remote-members',
      'it is in another cluster',
      variant({ spec: { kubeConfig: { secretRef: { name: 'edge' } } } }),
    ],
    [
      'revision-serving',
      'a revision is deployed',
      [
        installed([driver]),
        helmRecord(release, [driver], { version: 1, status: 'deployed' }),
      ],
    ],
    [
      'action-running',
      'Flux is at work',
      variant(
        withConditions(condition('Ready', 'Unknown', 'Progressing', '', 1)),
      ),
    ],
    [
      'not-applicable',
      'it is ready',
      variant(withConditions(condition('Ready', 'True'))),
    ],
    [
      'incomplete-read',
      'its record is corrupt',
      [
        release,
        changed(helmRecord(release, []), { data: { release: 'e30=e30=' } }),
      ],
    ],
    [
      'outside-inventory',
      "a namespace holds others' objects",
      [installed([storage]), configMap('theirs', inNamespace('storage'))],
    ],
    [
      'outside-inventory',
      'its own namespace would go',
      installed([namespace('shop', own)]),
    ],
    [
      'outside-inventory',
      "a definition has others' instances",
      [installed([databases]), database('theirs', inNamespace('other'))],
    ],
    [
      'outside-inventory',
      'another release has taken an object over',
      installed([configMap('shared', appliedBy(helmRelease('other')))]),
    ],
    [
      'in-use',
      'a CronJob of others mounts its claim',
      [
        withData(),
        cronJob('backup', {
          spec: {
            jobTemplate: { spec: { template: { spec: mounting('data') } } },
          },
        }),
      ],
    ],
    [
      'in-use',
      'its driver serves a volume',
      [
        installed([csiDriver('disk.test', own)]),
        volume('pv-1', { spec: { csi: { driver: 'disk.test' } } }),
      ],
    ],
    [
      'destroys-data',
      'it would delete an unretained volume',
      installed([volume('static', own)]),
    ],
    [
      'system-namespace',
      'it would take a GitOps namespace',
      installed([namespace('flux-system', own)]),
    ],
    [
      'protected',
      'an object is protected',
      installed([changed(driver, protect)]),
    ],
    [
      'parent-cannot-recreate',
      'its parent is suspended',
      [
        changed(parent, { spec: { suspend: true } }),
        installed([driver], child),
      ],
    ],
    [
      'parent-cannot-recreate',
      'its parent cannot build',
      [
        changed(
          parent,
          withConditions(condition('Ready', 'False', 'BuildFailed')),
        ),
        installed([driver], child),
      ],
    ],
    [
      'parent-cannot-recreate',
      'its parent is trying again what it could not apply',
      [
        changed(
          parent,
          withConditions(condition('Ready', 'Unknown', 'Progressing')),
          {
            status: {
              history: [{ lastReconciledStatus: 'ReconciliationFailed' }],
            },
          },
        ),
        installed([driver], child),
      ],
    ],
  ])('is blocked as %s when %s', (code, _, objects) => {
    expect(uninstall(objects)).toMatchObject({
      blocked: expect.arrayContaining([code]),
      steps: [],
    });
  });

  it('may take a namespace and a definition that hold only its own', () => {
    const furniture = configMap('kube-root-ca.crt', inNamespace('storage'));
    expect(
      uninstall([
        installed([storage, databases, database('ours', own)]),
        furniture,
      ]).blocked,
    ).toEqual([]);
  });

  it.each([
    [[], installed([driver])],
    [['uninstall-skipped', 'suspended'], variant({ spec: { suspend: true } })],
    [['changed'], installed([driver, configMap('new', own)])],
    [['replaced'], variant({ metadata: { uid: 'new' } })],
  ])('finds %j when it checks again before the delete', (codes, later) => {
    expect(uninstall(installed([driver])).recheck(later)).toEqual(codes);
  });

  it('keeps its fingerprint as pods restart, and not when more would go', () => {
    const { fingerprint } = uninstall(withData());
    expect(
      uninstall([withData(), pod('driver-2', ownedBy(driver))]).fingerprint,
    ).toBe(fingerprint);
    expect(
      uninstall([withData(), configMap('late', ownedBy(driver))]).fingerprint,
    ).not.toBe(fingerprint);
  });
});

describe('retry-release', () => {
  const retry = objects => planOf('retry-release', release, objects);
  const uninstalling = changed(release, {
    spec: { upgrade: { remediation: { strategy: 'uninstall' } } },
  });

  it('sends one token three times in one guarded patch, and waits for the result', () => {
    const { steps, plan } = retry(withData());
    expect(steps).toEqual([
      'patch PersistentVolume/pv-data',
      'patch HelmRelease/shop/disk',
      'request-handled HelmRelease/shop/disk',
      'release-settled HelmRelease/shop/disk',
      'patch PersistentVolume/pv-data',
      'bound-again PersistentVolume/pv-data',
    ]);
    const [guard, ...annotations] = plan.steps[1].patch;
    expect(guard.op).toBe('test');
    expect(
      annotations.map(({ path, value }) => [path.split('~1')[1], value]),
    ).toEqual(
      ['requestedAt', 'forceAt', 'resetAt'].map(key => [
        key,
        plan.steps[2].until.token,
      ]),
    );
  });

  it('retains a claim that a successful upgrade would prune', () => {
    const objects = [
      installed([driver]),
      data,
      volumeOf(data),
      helmRecord(release, [data], { version: 1, status: 'deployed' }),
    ];
    expect(retry(objects).steps[0]).toBe('patch PersistentVolume/pv-data');
  });

  it('does not fear the remediation of an install when Flux will upgrade', () => {
    const root = changed(release, {
      spec: { install: { remediation: { retries: 3 } } },
    });
    expect(
      retry([
        installed([csiDriver('disk.test', own)], root),
        volume('pv-1', { spec: { csi: { driver: 'disk.test' } } }),
      ]).blocked,
    ).toEqual([]);
  });

  it('retains the data first where remediation could uninstall', () => {
    const { steps, warned, removes, recheck } = retry(withData(uninstalling));
    expect(steps.slice(0, 2)).toEqual([
      'patch PersistentVolume/pv-data',
      'patch HelmRelease/shop/disk',
    ]);
    expect([warned, removes]).toEqual([['may-uninstall'], []]);
    expect(recheck(withData(uninstalling), 'patch')).toEqual([]);
  });

  it.each([
    ['suspended', withData(changed(release, { spec: { suspend: true } }))],
    [
      'not-applicable',
      withData(
        changed(release, { apiVersion: 'helm.toolkit.fluxcd.io/v2beta1' }),
      ),
    ],
    [
      'prerequisite-not-ready',
      withData(
        changed(
          release,
          withConditions(condition('Ready', 'False', 'DependencyNotReady')),
        ),
      ),
    ],
    [
      'in-use',
      [
        installed([csiDriver('disk.test', own)], uninstalling),
        volume('pv-1', { spec: { csi: { driver: 'disk.test' } } }),
      ],
    ],
  ])('is blocked as %s', (code, objects) => {
    expect(retry(objects).blocked).toEqual([code]);
  });
});
