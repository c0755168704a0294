import {
  annotated,
  application,
  appliedBy,
  builder,
  changed,
  claim,
  condition,
  configMap,
  crashing,
  daemonSet,
  deletedAgo,
  deployment,
  helmRelease,
  inNamespace,
  job,
  kustomization,
  labelled,
  mounting,
  node,
  ofEntity,
  ownedBy,
  pod,
  replicaSet,
  statefulSet,
  trackedBy,
  volumeOf,
  waiting,
  withConditions,
} from '../../__testUtils__/objects';
import {
  consentTo,
  inventoried,
  planOf,
  protect,
  synced,
  teamA,
} from '../../__testUtils__/plans';
import {
  badRollout,
  COMMIT_A,
  COMMIT_B,
  COMMIT_C,
  REPOSITORY,
  revisionOf,
  syncedAgo,
  withPod,
} from '../../__testUtils__/revisions';
import { withPodSpec } from '../../__testUtils__/workloads';

const budget = builder('policy/v1', 'PodDisruptionBudget', {
  spec: { selector: {} },
  status: { disruptionsAllowed: 0, currentHealthy: 1, desiredHealthy: 1 },
});
const rolling = rollingUpdate => ({
  spec: { strategy: { type: 'RollingUpdate', rollingUpdate } },
});
const planOn = (action, objects, options = {}) =>
  planOf(action, objects[0], objects, options);
const messagesOf = ({ plan }) =>
  [...plan.blockers, ...plan.warnings].map(({ message }) => message).join(' ');

describe('restart', () => {
  it.each([
    ['a Deployment that surges', deployment('web'), []],
    [
      'Recreate',
      deployment('web', {
        spec: { replicas: 3, strategy: { type: 'Recreate' } },
      }),
      ['downtime'],
    ],
    [
      'one replica without a surge',
      deployment('web', rolling({ maxSurge: 0, maxUnavailable: 1 })),
      ['downtime'],
    ],
    [
      'two replicas without a surge',
      deployment('web', rolling({ maxSurge: 0, maxUnavailable: 1 }), {
        spec: { replicas: 2 },
      }),
      [],
    ],
    [
      'all unavailable at once',
      deployment('web', rolling({ maxUnavailable: '100%' }), {
        spec: { replicas: 4 },
      }),
      ['downtime'],
    ],
    ['a StatefulSet of one', statefulSet('db'), ['downtime']],
    [
      'a StatefulSet with a partition',
      statefulSet('db', {
        spec: {
          replicas: 3,
          updateStrategy: { rollingUpdate: { partition: 2 } },
        },
      }),
      ['partition'],
    ],
    [
      'a DaemonSet',
      daemonSet('agent', { status: { desiredNumberScheduled: 3 } }),
      ['downtime'],
    ],
    [
      'an emptyDir',
      deployment(
        'web',
        withPodSpec({ volumes: [{ name: 'cache', emptyDir: {} }] }),
      ),
      ['loses-empty-dir'],
    ],
    [
      'an operator’s workload',
      deployment('web', ownedBy(builder('example.test/v1', 'App')('shop'))),
      ['may-be-undone'],
    ],
  ])('warns as it should of %s', (_, workload, expected) => {
    const { blocked, warned, plan } = planOn('restart', [workload]);
    expect([blocked, warned, plan.confirmsByClick]).toEqual([
      [],
      expected,
      true,
    ]);
  });

  it.each([
    [
      'OnDelete',
      statefulSet('db', { spec: { updateStrategy: { type: 'OnDelete' } } }),
    ],
    ['no replica', deployment('web', { spec: { replicas: 0 } })],
    ['a deletion', deployment('web', deletedAgo(1, 'foregroundDeletion'))],
    ['another kind', job('train')],
  ])('is blocked by %s', (_, target) => {
    expect(planOn('restart', [target]).blocked).toEqual(['not-applicable']);
  });

  it('is blocked by a protected pod, but not by a protected claim that stays', () => {
    const web = deployment('web');
    const data = claim('data', protect);
    const on = (...changes) =>
      planOn('restart', [
        web,
        pod('web-a', ownedBy(web), { spec: mounting('data') }, ...changes),
        data,
        volumeOf(data),
      ]);
    expect([on().blocked, on(protect).blocked]).toEqual([[], ['protected']]);
    expect(on().steps).toEqual([
      'patch Deployment/shop/web',
      'rolled-out Deployment/shop/web',
    ]);
  });
});

describe('rollback', () => {
  const web = deployment('web');
  const [first, second] = [1, 2].map(number =>
    revisionOf(web, number, `app:${number}`),
  );
  const third = withPod(revisionOf(web, 3, 'app:3'), crashing());
  const standings = (...all) => ({
    standings: Object.fromEntries(
      all.map((one, index) => [[first, second][index].metadata.uid, one]),
    ),
  });

  it.each([
    ['one that still serves', [...withPod(first), second], {}, 1, []],
    [
      'one that scans saw well',
      [first, second],
      standings('well', 'unwell'),
      1,
      [],
    ],
    [
      'the later of two that were well',
      [first, second],
      standings('proven', 'well'),
      2,
      [],
    ],
    [
      'one that is known to be good, past one that is not known',
      [first, second],
      standings('well'),
      1,
      [],
    ],
    [
      'the one before, with a warning, where nothing is known',
      [first, second],
      {},
      2,
      ['not-known-healthy'],
    ],
    [
      'one before a revision whose pods fail',
      [first, ...withPod(second, crashing())],
      {},
      1,
      ['not-known-healthy'],
    ],
  ])('goes back to %s', (_, earlier, options, number, warnings) => {
    const { plan, warned } = planOn(
      'rollback',
      [web, ...earlier, ...third],
      options,
    );
    expect([plan.steps[0].revisions.to.name, warned]).toEqual([
      `web-${number}`,
      warnings,
    ]);
  });

  it('is blocked where every earlier revision has failed', () => {
    expect(
      planOn(
        'rollback',
        [web, first, second, ...third],
        standings('unwell', 'unwell'),
      ).blocked,
    ).toEqual(['no-good-revision']);
  });

  const healing = {
    spec: {
      source: { repoURL: REPOSITORY },
      syncPolicy: { automated: { selfHeal: true } },
    },
  };
  function underArgo(...changes) {
    const [workload, ...below] = badRollout();
    const status = {
      sync: { revision: COMMIT_C },
      history: [
        syncedAgo(49, 0, COMMIT_A),
        syncedAgo(48, 1, COMMIT_B),
        syncedAgo(5, 2, COMMIT_C),
      ],
    };
    return [
      trackedBy('shop', workload),
      ...below,
      application('shop', healing, synced(workload), { status }, ...changes),
    ];
  }
  const pause = { options: { pause: true } };

  it('names the commit that brought the revision, not the newest, with its page', () => {
    expect(planOn('rollback', underArgo()).plan.blockers).toMatchObject([
      {
        code: 'would-be-undone',
        message: expect.stringContaining('Revert commit `bbbbbbb`'),
        commits: [
          { url: `https://github.com/example/shop/commit/${COMMIT_B}` },
        ],
      },
    ]);
  });

  it('does not name the commit of the good revision, though both came within a second', () => {
    const objects = underArgo({
      status: {
        history: [syncedAgo(5, 0, COMMIT_A), syncedAgo(5, 1, COMMIT_B)],
      },
    });
    const creationTimestamp = objects.at(-1).status.history[0].deployedAt;
    const atOnce = objects.map(one =>
      one.kind === 'ReplicaSet'
        ? changed(one, { metadata: { creationTimestamp } })
        : one,
    );
    expect(planOn('rollback', atOnce).plan.blockers[0].message).toMatch(
      /Revert commit `bbbbbbb`.*after commit `aaaaaaa`/,
    );
  });

  it('pauses first, and notes what resuming has to put back', () => {
    const { steps, plan } = planOn('rollback', underArgo(), pause);
    expect(steps).toEqual([
      'patch Application/argocd/shop',
      'sync-ended Application/argocd/shop',
      'patch Deployment/shop/web',
      'rolled-out Deployment/shop/web',
    ]);
    expect(JSON.parse(plan.steps[0].patch.at(-1).value)).toMatchObject({
      automated: { selfHeal: true },
      revision: COMMIT_C,
      workload: 'Deployment/web',
    });
  });

  it('waits for no sync behind a mark that does not stop its retries', () => {
    const underParent = (...changes) => {
      const objects = underArgo(...changes);
      const child = trackedBy('all', objects.at(-1));
      return [
        ...objects.slice(0, -1),
        child,
        application('all', healing, synced(child)),
      ];
    };
    const syncing = {
      operation: {},
      status: { operationState: { phase: 'Running' } },
    };
    const frozen = annotated({ 'argocd.argoproj.io/skip-reconcile': 'true' });
    expect(
      [[], [syncing], [syncing, frozen]].map(
        changes => planOn('rollback', underParent(...changes), pause).blocked,
      ),
    ).toEqual([[], ['action-running'], ['action-running']]);
  });

  it('says that what it adds outlives the next revision from Git', () => {
    const sidecar = withPodSpec({
      containers: [
        { name: 'main', image: 'app:1' },
        { name: 'proxy', image: 'proxy:1' },
      ],
    });
    const objects = underArgo();
    const good = objects.findIndex(({ kind }) => kind === 'ReplicaSet');
    objects[good] = changed(objects[good], sidecar);
    expect(planOn('rollback', objects, pause).warned).toContain('outlives-git');
    expect(planOn('rollback', underArgo(), pause).warned).not.toContain(
      'outlives-git',
    );
  });

  const neighbour = trackedBy('shop', configMap('theirs', ofEntity('other')));
  it.each([
    [
      'an ApplicationSet would take that back',
      underArgo(
        ownedBy(
          builder('argoproj.io/v1alpha1', 'ApplicationSet')(
            'all',
            inNamespace('argocd'),
          ),
        ),
      ),
    ],
    ['it is protected', underArgo(protect)],
    [
      'it deploys another component too',
      [...underArgo(synced(web, neighbour)), neighbour],
    ],
  ])('does not pause a root where %s', (_, objects) => {
    expect(planOn('rollback', objects, pause).blocked).toEqual([
      'would-be-undone',
      'cannot-pause',
    ]);
  });

  it('does not pause a root that is another team’s, and still shows the commit', () => {
    const { blocked, refusal } = planOn(
      'rollback',
      [
        ...underArgo(consentTo('group:default/platform')).map((one, at) =>
          at ? one : changed(one, consentTo('team-a')),
        ),
      ],
      { ...pause, asker: teamA },
    );
    expect([blocked, refusal]).toEqual([
      ['would-be-undone', 'cannot-pause'],
      undefined,
    ]);
  });

  function underRelease(...changes) {
    const release = helmRelease('web', ...changes);
    return [...badRollout(appliedBy(release)), release];
  }
  const byHelm = annotated({
    'meta.helm.sh/release-name': 'web',
    'meta.helm.sh/release-namespace': 'shop',
  });

  it.each([
    [
      'an Application that does not heal',
      underArgo({ spec: { syncPolicy: { automated: { selfHeal: false } } } }),
      [],
      ['git-disagrees'],
    ],
    [
      'one that is syncing',
      underArgo({
        spec: { syncPolicy: { automated: undefined } },
        operation: {},
      }),
      ['action-running'],
      ['git-disagrees'],
    ],
    [
      'a release that corrects drift',
      underRelease({ spec: { driftDetection: { mode: 'enabled' } } }),
      ['would-be-undone'],
      ['helm-disagrees'],
    ],
    [
      'a release that does not',
      underRelease(),
      [],
      ['helm-disagrees', 'git-disagrees'],
    ],
    ['plain Helm', badRollout(byHelm), [], ['helm-disagrees']],
    [
      'an operator',
      badRollout(ownedBy(builder('example.test/v1', 'App')('shop'))),
      ['controlled'],
      [],
    ],
  ])('tells the truth under %s', (_, objects, blockers, warnings) => {
    const { blocked, warned } = planOn('rollback', objects);
    expect([blocked, warned]).toEqual([blockers, warnings]);
  });

  it('is blocked by a manager that is not in view', () => {
    const [workload, ...below] = badRollout();
    const result = planOn('rollback', [trackedBy('shop', workload), ...below], {
      unread: [],
    });
    expect([result.blocked, messagesOf(result)]).toEqual([
      ['remote-members'],
      expect.stringContaining('could undo a rollback'),
    ]);
  });
});

describe('delete-pod', () => {
  const set = replicaSet('web');
  const ofSet = (...changes) => pod('web-a', ownedBy(set), ...changes);
  const short = { status: { currentHealthy: 0 } };

  it.each([
    ['a bare pod', [pod('web-a')], ['not-replaced']],
    [
      'a Job’s pod',
      [pod('train-a', ownedBy(job('train'))), job('train')],
      ['not-replaced'],
    ],
    [
      'a pod on a lost node',
      [
        ofSet(),
        set,
        node('node-1', withConditions(condition('Ready', 'Unknown'))),
      ],
      ['not-applicable'],
    ],
    [
      'a ready pod that its budget needs',
      [ofSet(), set, budget('web')],
      ['budget-refuses'],
    ],
    [
      'a ready pod that its budget can spare',
      [ofSet(), set, budget('web', { status: { disruptionsAllowed: 1 } })],
      [],
    ],
    [
      'a pod that its budget does not select',
      [
        ofSet(),
        set,
        budget('web', { spec: { selector: { matchLabels: { app: 'db' } } } }),
      ],
      [],
    ],
    [
      'a broken pod beside enough healthy ones',
      [ofSet(crashing()), set, budget('web')],
      [],
    ],
    [
      'a broken pod under a budget that is not met',
      [ofSet(crashing()), set, budget('web', short)],
      ['budget-refuses'],
    ],
    [
      'the same with AlwaysAllow',
      [
        ofSet(crashing()),
        set,
        budget('web', short, {
          spec: { unhealthyPodEvictionPolicy: 'AlwaysAllow' },
        }),
      ],
      [],
    ],
    [
      'a pod that never started',
      [ofSet(waiting('ErrImagePull')), set, budget('web', short)],
      [],
    ],
    [
      'a pod under two budgets',
      [
        ofSet(),
        set,
        ...['a', 'b'].map(name =>
          budget(name, { status: { disruptionsAllowed: 1 } }),
        ),
      ],
      ['budget-refuses'],
    ],
  ])('judges %s', (_, objects, expected) => {
    expect(planOn('delete-pod', objects).blocked).toEqual(expected);
  });

  it('needs the typed name, and warns of downtime for the last ready pod', () => {
    const { plan, warned, removes } = planOn('delete-pod', [ofSet(), set]);
    expect([plan.confirmsByClick, warned, removes]).toEqual([
      undefined,
      ['downtime'],
      ['Pod/shop/web-a'],
    ]);
  });
});

describe('reconcile', () => {
  const repository = builder(
    'source.toolkit.fluxcd.io/v1',
    'GitRepository',
  )('fleet');
  function rootWithClaim(name, ...changes) {
    const data = claim(`${name}-data`);
    const root = kustomization(
      name,
      { spec: { sourceRef: { kind: 'GitRepository', name: 'fleet' } } },
      inventoried(data),
    );
    return [root, changed(data, appliedBy(root), ...changes), volumeOf(data)];
  }

  it('retains the volumes of all that a fetch sets to work, before it', () => {
    const { steps } = planOn('reconcile', [
      ...rootWithClaim('shop'),
      ...rootWithClaim('blog'),
      repository,
    ]);
    expect(steps.slice(0, 5)).toEqual([
      'patch PersistentVolume/pv-blog-data',
      'patch PersistentVolume/pv-shop-data',
      'patch GitRepository/shop/fleet',
      'reconciled GitRepository/shop/fleet',
      'patch Kustomization/shop/shop',
    ]);
  });

  it.each([
    ['holds something protected', rootWithClaim('blog', protect)],
    [
      'is one of many',
      Array.from({ length: 10 }, (_, index) =>
        rootWithClaim(`app-${index}`),
      ).flat(),
    ],
  ])('leaves the source alone where another of its users %s', (_, others) => {
    const { steps, warned, fates } = planOn('reconcile', [
      ...rootWithClaim('shop'),
      ...others,
      repository,
    ]);
    expect(warned).toContain('source-not-fetched');
    expect(steps.join()).not.toContain('GitRepository');
    expect(fates).toEqual({ 'pv-shop-data': 'kept' });
  });

  it('does not send a confirmed fetch once another of its users holds something protected', () => {
    const objects = (...changes) => [
      ...rootWithClaim('shop'),
      ...rootWithClaim('blog', ...changes),
      repository,
    ];
    const { recheck } = planOn('reconcile', objects());
    expect([
      recheck(objects(), 'patch'),
      recheck(objects(protect), 'patch'),
    ]).toEqual([[], ['protected']]);
  });

  it.each([
    ['reconcile', {}],
    ['resume', { spec: { suspend: true } }],
  ])('%s retains the volumes of what waits for its target', (action, state) => {
    const after = (name, dependency, ...conditions) => {
      const [root, ...data] = rootWithClaim(name);
      return [
        changed(
          root,
          { spec: { dependsOn: [{ name: dependency }] } },
          ...conditions,
        ),
        ...data,
      ];
    };
    const held = withConditions(
      condition('Ready', 'False', 'DependencyNotReady'),
    );
    const { fates, warned } = planOn(action, [
      kustomization('infra', state),
      ...after('shop', 'infra', held),
      ...after('blog', 'shop', held),
      ...after('ahead', 'infra'),
    ]);
    expect(fates).toEqual({ 'pv-shop-data': 'kept', 'pv-blog-data': 'kept' });
    expect(warned).toContain('wakes-dependant');
  });

  it('needs the typed name where Argo CD is about to prune, and an acknowledgement for its hooks', () => {
    const [kept, dropped] = ['kept', 'dropped'].map(name =>
      trackedBy('shop', configMap(name)),
    );
    const resources = [
      ...synced(kept).status.resources,
      { ...synced(dropped).status.resources[0], requiresPruning: true },
    ];
    const operationState = {
      phase: 'Succeeded',
      syncResult: {
        resources: [{ kind: 'Job', name: 'migrate', hookType: 'PreSync' }],
      },
    };
    const root = application('shop', {
      spec: { syncPolicy: { automated: { prune: true } } },
      status: { resources, operationState },
    });

    const { plan } = planOn('reconcile', [root, kept, dropped]);

    expect(plan).toMatchObject({
      mayRemove: [{ name: 'dropped' }],
      unknownEffects: [{ name: 'Application/argocd/shop hooks' }],
    });
    expect(plan.confirmsByClick).toBeUndefined();
  });
});

describe('resume', () => {
  const MARK = '/metadata/annotations/reconciliation-health~1deleting';

  it('warns where Git is still at the commit that was rolled back', () => {
    const mark = annotated({
      'reconciliation-health/pause': JSON.stringify({
        workload: 'Deployment/web',
        revision: COMMIT_B,
        automated: { prune: true },
      }),
    });
    const at = revision =>
      planOn('resume', [
        application('shop', mark, { status: { sync: { revision } } }),
      ]);
    expect([at(COMMIT_B).warned, at(COMMIT_C).warned]).toEqual([
      ['undoes-rollback'],
      [],
    ]);
    expect(at(COMMIT_C).plan.changes.summary).toContain('commit `ccccccc`');
  });

  it.each([
    ['both that still hold', {}, 'now', ['/spec/syncPolicy/automated', MARK]],
    [
      'no sync policy that someone has set since',
      { automated: { prune: false } },
      'now',
      [MARK],
    ],
    ['no mark that has gone', {}, undefined, ['/spec/syncPolicy/automated']],
  ])(
    'puts back, of the fields that were left paused, %s',
    (_, syncPolicy, mark, paths) => {
      const root = application(
        'shop',
        { spec: { syncPolicy } },
        annotated({ 'reconciliation-health/deleting': mark }),
      );
      const fields = [
        { path: '/spec/syncPolicy/automated', original: { prune: true } },
        { path: MARK, written: 'now' },
      ];
      const { plan } = planOn('resume', [root], {
        leftPaused: { uid: root.metadata.uid, fields },
      });
      expect(
        plan.steps[0].patch
          .map(({ path }) => path)
          .filter(path => fields.some(field => field.path === path)),
      ).toEqual(paths);
    },
  );

  it.each([
    [
      'a queued Job',
      job(
        'train',
        { spec: { suspend: true } },
        labelled({ 'kueue.x-k8s.io/queue-name': 'gpu' }),
      ),
    ],
    [
      'a frozen Application that is being deleted',
      application(
        'shop',
        annotated({ 'argocd.argoproj.io/skip-reconcile': 'true' }),
        deletedAgo(5, 'resources-finalizer.argocd.argoproj.io'),
      ),
    ],
    ['an Application that never synced by itself', application('shop')],
  ])('is blocked for %s', (_, target) => {
    expect(planOn('resume', [target]).blocked).toEqual(['not-applicable']);
  });
});
