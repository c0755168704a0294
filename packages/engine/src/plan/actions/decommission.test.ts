import {
  conventions,
  dataBox,
  dataStore,
  platformApp,
} from '../../__testUtils__/cooperativeKinds';
import { reportOf } from '../../__testUtils__/diagnose';
import {
  annotated,
  application,
  appliedBy,
  appProject,
  builder,
  changed,
  claim,
  configMap,
  cronJob,
  deletedAgo,
  deployment,
  exited,
  inNamespace,
  job,
  jobComplete,
  kustomization,
  mounting,
  namespace,
  ofEntity,
  ownedBy,
  pod,
  statefulSet,
  trackedBy,
  volumeOf,
} from '../../__testUtils__/objects';
import {
  consentTo,
  deadEndRelease,
  helmRecord,
  inventoried,
  planOf,
  protect,
  synced,
  teamA,
} from '../../__testUtils__/plans';

const CASCADE = 'resources-finalizer.argocd.argoproj.io';
const entity = {
  ref: 'component:default/shop',
  name: 'shop',
  selection: { id: 'shop' },
};
const ours = ofEntity('shop');
const decommission = (objects, options = {}) =>
  planOf('decommission', undefined, objects, { entity, ...options });
const finalize = (objects, options = {}) =>
  planOf('finalize', undefined, objects, { entity, ...options });
const writes = ({ steps }) =>
  steps.filter(step => /^(patch|create|delete) /.test(step));
const withPods = spec => ({ spec: { template: { spec } } });
const onSchedule = spec => ({ spec: { jobTemplate: withPods(spec) } });

const [web, data, retrain] = [
  deployment('web'),
  claim('data'),
  cronJob('retrain', onSchedule(mounting('data'))),
].map(object => trackedBy('shop', object));
const train = job('train', ours, jobComplete, withPods(mounting('data')));
const root = application(
  'shop',
  ours,
  {
    metadata: { finalizers: [CASCADE] },
    spec: { project: 'shop', syncPolicy: { automated: { selfHeal: true } } },
  },
  synced(web, data, retrain),
);
const members = [
  web,
  data,
  volumeOf(data),
  retrain,
  train,
  pod('train-1', ownedBy(train), exited(0), { spec: mounting('data') }),
];
const argoApp = [root, members, namespace('shop'), appProject('shop')];
const retained = changed(volumeOf(data), {
  spec: { persistentVolumeReclaimPolicy: 'Retain' },
});

describe('decommission', () => {
  it('pauses, retains, and removes holders before claims, leaving the Application', () => {
    const result = decommission(argoApp);
    expect(writes(result)).toEqual([
      'patch Application/argocd/shop',
      'patch Application/argocd/shop',
      'patch CronJob/shop/retrain',
      'patch PersistentVolume/pv-data',
      'patch Application/argocd/shop',
      'delete CronJob/shop/retrain',
      'delete Job/shop/train',
      'delete Deployment/shop/web',
      'delete PersistentVolumeClaim/shop/data',
      'patch PersistentVolume/pv-data',
    ]);
    expect(result.removes).not.toContain('Application/argocd/shop');
    expect(result.fates).toEqual({ 'pv-data': 'kept' });
    expect([...new Set(result.plan.steps.map(({ phase }) => phase))]).toEqual([
      'pause',
      'retain',
      'remove',
      'verify',
    ]);
  });

  it('gives the same removal for the root alone', () => {
    expect(planOf('decommission', root, argoApp).removes).toEqual(
      decommission(argoApp).removes,
    );
  });

  it('finishes an Application that is already stuck in its cascade', () => {
    const stuck = [
      changed(root, deletedAgo(9, CASCADE)),
      changed(data, deletedAgo(9, 'kubernetes.io/pvc-protection')),
      members.filter(one => one !== data),
    ];
    const result = decommission(stuck);
    expect(writes(result).slice(0, 2)).toEqual([
      'patch CronJob/shop/retrain',
      'patch PersistentVolume/pv-data',
    ]);
    expect(result.removes).toEqual(
      expect.arrayContaining(['Application/argocd/shop', 'Pod/shop/train-1']),
    );
  });

  it('leaves a neighbour, and what the neighbour uses, untouched', () => {
    const settings = configMap('settings', ours);
    const neighbour = deployment(
      'neighbour',
      withPods({
        volumes: [
          ...mounting('data').volumes,
          { name: 's', configMap: { name: 'settings' } },
        ],
      }),
    );
    const { steps, removes, warned } = decommission([
      argoApp,
      settings,
      neighbour,
    ]);
    expect([...steps, ...removes].join()).not.toMatch(
      /neighbour|settings|data/,
    );
    expect(warned).toEqual(['spared', 'spared']);
  });

  it('takes the claims of a StatefulSet, and not one that is merely mounted', () => {
    const db = statefulSet('db', ours, withPods(mounting('borrowed')), {
      spec: { volumeClaimTemplates: [{ metadata: { name: 'disk' } }] },
    });
    const claims = [claim('disk-db-0'), claim('borrowed')];
    expect(
      decommission([db, claims, claims.map(one => volumeOf(one))]).removes,
    ).toEqual(['PersistentVolumeClaim/shop/disk-db-0', 'StatefulSet/shop/db']);
  });

  describe('with a teardown', () => {
    const teardown = cronJob(
      'teardown',
      ours,
      annotated({ 'reconciliation-health/teardown': 'true' }),
      { spec: { suspend: true } },
    );

    it('runs it between retention and removal', () => {
      const result = decommission([argoApp, teardown]);
      expect(writes(result).slice(3, 7)).toEqual([
        'patch PersistentVolume/pv-data',
        'create Job/shop/teardown',
        'patch Application/argocd/shop',
        'delete CronJob/shop/retrain',
      ]);
      expect(result.plan.unknownEffects).toMatchObject([
        { name: 'CronJob/shop/teardown' },
      ]);
    });

    it('skips it only as a choice that is acknowledged', () => {
      const result = decommission([argoApp, teardown], {
        options: { skipTeardown: true },
      });
      expect(result.steps).not.toContain('create Job/shop/teardown');
      expect(result.plan.unknownEffects).toMatchObject([
        { name: 'skip CronJob/shop/teardown' },
      ]);
    });
  });

  describe('of a Flux root', () => {
    const base = kustomization('shop', ours, inNamespace('flux-system'));
    const [home, api, disk] = [
      namespace('shop'),
      deployment('api'),
      claim('data'),
    ].map(object => changed(object, appliedBy(base)));
    const layer = changed(base, inventoried(home, api, disk));
    const applied = [home, api, disk, volumeOf(disk)];
    const fleet = kustomization(
      'fleet',
      inNamespace('flux-system'),
      inventoried(layer),
      { spec: { path: './apps' } },
    );

    it('lets Flux do the removal, and takes the namespace out of it', () => {
      const result = decommission([layer, applied]);
      expect(writes(result)).toEqual([
        'patch Kustomization/flux-system/shop',
        'patch Namespace/shop',
        'patch PersistentVolume/pv-data',
        'delete Kustomization/flux-system/shop',
        'patch PersistentVolume/pv-data',
      ]);
      expect(JSON.stringify(result.plan.steps)).not.toMatch('/spec/suspend');
      expect(result.removes).toEqual([
        'Deployment/shop/api',
        'Kustomization/flux-system/shop',
        'PersistentVolumeClaim/shop/data',
      ]);
    });

    it('waits for a shared parent, names the path, and does not touch that parent', () => {
      const result = decommission([
        fleet,
        changed(layer, appliedBy(fleet)),
        applied,
      ]);
      expect(
        result.plan.steps.find(({ phase }) => phase === 'git'),
      ).toMatchObject({
        until: { type: 'out-of-git' },
        why: expect.stringMatching('`./apps`'),
      });
      expect(writes(result).join()).not.toMatch('fleet');
    });

    it('uninstalls a release that is in its inventory', () => {
      const release = deadEndRelease('api', appliedBy(base));
      const chartObjects = [deployment('api', appliedBy(release))];
      const result = decommission([
        changed(base, inventoried(release)),
        release,
        chartObjects,
        helmRecord(release, chartObjects),
      ]);
      expect(writes(result).filter(step => step.startsWith('delete'))).toEqual([
        'delete Kustomization/flux-system/shop',
      ]);
      expect(result.removes).toEqual(
        expect.arrayContaining(['Deployment/shop/api', 'HelmRelease/shop/api']),
      );
    });

    const system = namespace('flux-system', appliedBy(base));
    it.each([
      [
        'uninstall-skipped',
        [changed(layer, { spec: { suspend: true } }), applied],
      ],
      [
        'uninstall-skipped',
        [changed(layer, { spec: { prune: false } }), applied],
      ],
      [
        'remote-members',
        [
          changed(layer, {
            spec: { kubeConfig: { secretRef: { name: 'edge' } } },
          }),
        ],
      ],
      ['system-namespace', [changed(base, inventoried(system)), system]],
    ])('is blocked as %s (%#)', (code, objects) => {
      expect(decommission(objects).blocked).toContain(code);
    });
  });

  describe('of a cooperative kind', () => {
    const app = platformApp('shop', ours);
    const box = dataBox('files', ownedBy(app));
    const objects = [app, box, dataStore('store-files')];

    it('retains before it marks anything, and waits for each to report', () => {
      const { steps, fates, plan } = decommission(objects, { conventions });
      expect(steps.slice(0, 6)).toEqual([
        'patch DataBox/shop/files',
        'patch DataStore/store-files',
        'patch PlatformApp/shop/shop',
        'patch DataBox/shop/files',
        'status DataBox/shop/files',
        'delete DataBox/shop/files',
      ]);
      expect(plan.steps[1].patch).toContainEqual({
        op: 'test',
        path: '/spec/boxUid',
        value: box.metadata.uid,
      });
      expect(plan.steps.flatMap(step => step.onlyIfGone?.uid ?? [])).toEqual([
        box.metadata.uid,
      ]);
      expect([fates, plan.unknownEffects]).toEqual([
        { 'store-files': 'kept' },
        [],
      ]);
    });

    it('is blocked where the data could not be retained', () => {
      expect(decommission([app, box], { conventions }).blocked).toEqual([
        'volume-not-verified',
      ]);
    });

    it('calls the effect unknown without the config', () => {
      expect(decommission(objects).fates).toEqual({
        files: 'unknown',
        shop: 'unknown',
      });
    });
  });

  it.each([
    [
      'remote-members',
      'its Application deploys elsewhere',
      [
        changed(root, {
          spec: { destination: { server: 'https://other.test' } },
        }),
      ],
    ],
    [
      'outside-inventory',
      'no listed object names its Application',
      [root, deployment('web')],
    ],
    ['protected', 'a member is protected', [root, changed(web, protect)]],
    [
      'outside-inventory',
      'a stranger owns a member',
      [
        builder('example.test/v1', 'Team')('t'),
        deployment(
          'web',
          ours,
          ownedBy(builder('example.test/v1', 'Team')('t')),
        ),
      ],
    ],
    ['not-applicable', 'it has no object', [deployment('other')]],
  ])('is blocked as %s when %s', (code, _, objects) => {
    expect(decommission(objects)).toMatchObject({ blocked: [code], steps: [] });
  });

  it('is blocked in a live cluster where an Argo CD elsewhere may manage it', () => {
    expect(decommission([changed(web, ours)], { unread: [] }).blocked).toEqual([
      'remote-members',
    ]);
  });

  it('is refused where one member has not consented', () => {
    const objects = [
      namespace('shop', consentTo('team-a')),
      deployment('web', ours),
      deployment('theirs', ours, consentTo('team-b')),
    ];
    expect(decommission(objects, { asker: teamA }).refusal?.code).toBe(
      'no-consent',
    );
  });

  it('only checks again once everything has gone', () => {
    const decommissioned = decommission(argoApp).plan;
    expect(decommission([namespace('shop')], { decommissioned })).toMatchObject(
      {
        blocked: [],
        steps: [
          expect.stringMatching(/^gone/),
          expect.stringMatching(/^stays-gone/),
        ],
      },
    );
  });

  it('retains a claim that appears while it waits', () => {
    const late = trackedBy('shop', claim('late'));
    const later = [
      argoApp.flat().filter(({ kind }) => kind !== 'PersistentVolume'),
      retained,
      late,
    ];
    const { verdictAt } = decommission(argoApp);
    expect(verdictAt([later, volumeOf(late)])).toMatchObject({
      blockers: [{ code: 'retention-lost' }],
      repairs: [{ ref: { name: 'pv-late' } }],
    });
    expect(
      verdictAt([
        later,
        volumeOf(late, { spec: { persistentVolumeReclaimPolicy: 'Retain' } }),
      ]),
    ).toMatchObject({
      blockers: [],
      newVolumes: [{ volume: { name: 'pv-late' } }],
    });
  });

  it('shows as deleting while a member is left, and then as deleted', () => {
    const marked = changed(
      root,
      annotated({ 'reconciliation-health/deleting': 'now' }),
    );
    expect(reportOf([marked, web], entity.selection)).toMatchObject({
      health: 'deleting',
      deletion: { phase: 'deleting' },
    });
    expect(reportOf([marked], entity.selection).deletion.phase).toBe('deleted');
  });
});

describe('finalize', () => {
  const decommissioned = decommission(argoApp).plan;
  const paused = changed(
    root,
    annotated({ 'reconciliation-health/deleting': 'now' }),
    { spec: { syncPolicy: { automated: undefined } } },
  );
  const reserved = changed(
    retained,
    annotated({
      'reconciliation-health/retained-from': 'shop/data',
      'reconciliation-health/retained-holder-uid': 'old',
    }),
    {
      spec: { claimRef: { uid: undefined } },
      status: { phase: 'Available' },
    },
  );
  const left = [
    paused,
    namespace('shop'),
    appProject('shop'),
    reserved,
    configMap('kube-root-ca.crt'),
  ];

  it('needs a namespace’s deletion and its proof in the whole cluster, since a binding goes with it', () => {
    const { access } = finalize([...left, configMap('kube-root-ca.crt')], {
      decommissioned,
    });
    const placesOf = (verb, resource) =>
      new Set(
        access
          .filter(one => one.verb === verb && one.resource === resource)
          .map(one => one.namespace),
      );
    expect(placesOf('get', 'configmaps')).toEqual(new Set([undefined]));
    expect(placesOf('get', 'applications')).toEqual(new Set(['argocd']));
    expect(placesOf('delete', 'namespaces')).toEqual(new Set([undefined]));
  });

  it('ends the reservations, then removes the Application, its project and the namespace', () => {
    const result = finalize(left, { decommissioned });
    expect(writes(result)).toEqual([
      'patch PersistentVolume/pv-data',
      'delete Application/argocd/shop',
      'delete AppProject/argocd/shop',
      'delete Namespace/shop',
    ]);
    expect(result.plan.steps[0].patch.at(-1).value).toMatchObject({
      namespace: 'shop',
      name: 'data',
      uid: 'old',
    });
    const unreserved = left.map(one =>
      one === reserved
        ? changed(one, { spec: { claimRef: { uid: 'old' } } })
        : one,
    );
    expect(result.recheck(unreserved)).toEqual([]);
    expect(result.recheck(left)).toEqual(['changed']);
    expect(
      result.verdictAt([unreserved, deployment('newcomer')]).blockers,
    ).toMatchObject([
      {
        code: 'changed',
        ref: { kind: 'Namespace' },
        message: expect.stringContaining('newcomer'),
      },
    ]);
  });

  it('leaves a shared project and namespace, and takes a shared claim out of the cascade', () => {
    const neighbours = [
      application('other', {
        spec: { project: 'shop', destination: { namespace: 'other' } },
      }),
      deployment('neighbour', withPods(mounting('data'))),
    ];
    const first = decommission([argoApp, neighbours]).plan;
    const result = finalize(
      [
        paused,
        namespace('shop'),
        appProject('shop'),
        data,
        volumeOf(data),
        neighbours,
      ],
      { decommissioned: first },
    );
    expect(writes(result)).toEqual([
      'patch PersistentVolumeClaim/shop/data',
      'patch PersistentVolume/pv-data',
      'delete Application/argocd/shop',
    ]);
    expect(result.removes).toEqual(['Application/argocd/shop']);
  });

  it.each([
    ['a member is left', [left, web]],
    [
      'a member has come back',
      [left, deployment('web', { metadata: { uid: 'new' } })],
    ],
    ['its sync is on', [root]],
  ])('is refused while %s', (_, objects) => {
    expect(finalize(objects, { decommissioned })).toMatchObject({
      blocked: ['not-deleted'],
      steps: [],
    });
  });
});
