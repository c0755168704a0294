import {
  alarmsOf,
  findingsOf,
  onlyAlarmOf,
} from '../../__testUtils__/diagnose';
import {
  annotated,
  apiService,
  application,
  appProject,
  builder,
  changed,
  claim,
  condition,
  cronJob,
  definition,
  deletedAgo,
  deployment,
  exited,
  inNamespace,
  job,
  jobComplete,
  minutesAgo,
  mounting,
  namespace,
  node,
  ownedBy,
  pod,
  trackedBy,
  volumeOf,
  withConditions,
} from '../../__testUtils__/objects';

const PROTECTION = 'kubernetes.io/pvc-protection';
const CASCADE = 'resources-finalizer.argocd.argoproj.io';
const widget = builder('example.test/v1', 'Widget');

const data = claim('data', deletedAgo(20, PROTECTION));
const train = job('train', jobComplete);
const holder = pod('train-1', ownedBy(train), exited(0), {
  spec: mounting('data'),
});
const heldClaim = [data, volumeOf(data), train, holder];

describe('a terminating claim', () => {
  it('leads to the finished pod and its Job, and says what freeing it destroys', () => {
    const nightly = cronJob('nightly', {
      spec: { jobTemplate: { spec: { template: { spec: mounting('data') } } } },
    });
    expect(onlyAlarmOf([heldClaim, nightly])).toMatchObject({
      code: 'deletion.claim-held',
      chain: [
        'PersistentVolumeClaim/shop/data',
        'Pod/shop/train-1',
        'Job/shop/train',
      ],
      summary: expect.stringMatching(
        /destroy the disk.*CronJob `nightly` would mount it again/,
      ),
      actions: ['release-claim'],
    });
  });

  it.each([
    [
      'retained',
      [volumeOf(data, { spec: { persistentVolumeReclaimPolicy: 'Retain' } })],
      /data will stay/,
    ],
    ['not read', [], /may destroy the disk/],
    [
      'bound to another claim',
      [
        volumeOf(data, {
          spec: {
            claimRef: { uid: 'other' },
            persistentVolumeReclaimPolicy: 'Retain',
          },
        }),
      ],
      /may destroy the disk/,
    ],
  ])('is honest about a volume that is %s', (_, volumes, words) => {
    expect(onlyAlarmOf([data, train, holder, volumes]).summary).toMatch(words);
  });

  it('offers no release while a holder runs, and names that holder', () => {
    const alarm = onlyAlarmOf([
      heldClaim,
      pod('web', { spec: mounting('data') }),
    ]);
    expect(alarm).toMatchObject({
      chain: ['PersistentVolumeClaim/shop/data', 'Pod/shop/web'],
      actions: [],
    });
  });

  it('does not blame a pod that was never scheduled', () => {
    const unscheduled = pod('aaa', {
      metadata: { creationTimestamp: minutesAgo(0) },
      spec: { ...mounting('data'), nodeName: undefined },
      status: { phase: 'Pending', conditions: [], containerStatuses: [] },
    });
    expect(onlyAlarmOf([heldClaim, unscheduled]).chain).not.toContain(
      'Pod/shop/aaa',
    );
  });

  it.each([
    [
      'was deleted a moment ago',
      [changed(data, deletedAgo(0.05, PROTECTION)), train, holder],
    ],
    [
      'waits for a pod within its grace period',
      [data, pod('web', deletedAgo(-10), { spec: mounting('data') })],
    ],
    [
      'is live, with its finalizer',
      [
        claim('data', { metadata: { finalizers: [PROTECTION] } }),
        train,
        holder,
      ],
    ],
  ])('is quiet when it %s', (_, objects) => {
    expect(findingsOf(objects)).toEqual([]);
  });

  it('folds into a holder that cannot terminate', () => {
    const alarm = onlyAlarmOf([
      data,
      pod('web', deletedAgo(10), { spec: mounting('data') }),
    ]);
    expect(alarm).toMatchObject({
      code: 'deletion.pod-stuck',
      chain: ['PersistentVolumeClaim/shop/data', 'Pod/shop/web'],
    });
  });

  it('is still reported where pods could not be read', () => {
    expect(onlyAlarmOf(heldClaim, { unread: ['Pod'] }).summary).toMatch(
      /no pod of its namespace was read/,
    );
  });
});

describe('a terminating pod', () => {
  it.each([
    [-5, 0],
    [1, 0],
    [5, 1],
  ])('%d minutes past its time raises %d findings', (minutes, count) => {
    expect(alarmsOf([pod('web', deletedAgo(minutes))])).toHaveLength(count);
  });

  it('is one finding for a dead node', () => {
    const dead = node('node-1', withConditions(condition('Ready', 'Unknown')));
    const alarm = onlyAlarmOf([
      dead,
      pod('a', deletedAgo(30)),
      pod('b', deletedAgo(30)),
    ]);
    expect(alarm.text).toMatch(/node-1/);
    expect(alarm.affects).toEqual(
      expect.arrayContaining(['Pod/shop/a', 'Pod/shop/b']),
    );
  });

  it('points at a webhook that mutates pod updates when the tracking finalizer stays', () => {
    const injector = builder(
      'admissionregistration.k8s.io/v1',
      'MutatingWebhookConfiguration',
      {},
      { namespaced: false },
    )('injector', {
      webhooks: [
        {
          name: 'inject.test',
          rules: [{ operations: ['CREATE', 'UPDATE'], resources: ['pods'] }],
        },
      ],
    });
    const alarm = onlyAlarmOf([
      injector,
      pod('old', exited(0), deletedAgo(50, 'batch.kubernetes.io/job-tracking')),
    ]);
    expect(alarm.chain).toEqual([
      'Pod/shop/old',
      'MutatingWebhookConfiguration/injector',
    ]);
    expect(alarm.advice).toMatch(/restrict it to CREATE/);
  });
});

describe('a terminating namespace', () => {
  const stuck = (name, ...conditions) =>
    namespace(name, deletedAgo(30), withConditions(...conditions));
  const undiscovered = condition(
    'NamespaceDeletionDiscoveryFailure',
    'True',
    'DiscoveryFailed',
    'unable to retrieve the complete list of server APIs: metrics.k8s.io/v1beta1: stale GroupVersion discovery: metrics.k8s.io/v1beta1',
  );
  const contentFailure = message =>
    condition(
      'NamespaceDeletionContentFailure',
      'True',
      'ContentDeletionFailed',
      message,
    );

  it.each([[0.5], [30]])(
    'shares one finding with all others behind an API that died %d minutes ago',
    minutes => {
      const api = apiService(
        'v1beta1.metrics.k8s.io',
        withConditions(
          condition('Available', 'False', 'ServiceNotFound', '', minutes),
        ),
      );
      expect(
        onlyAlarmOf([api, stuck('a', undiscovered), stuck('b', undiscovered)]),
      ).toMatchObject({
        code: 'api-service.unavailable',
        chain: ['Namespace/a', 'APIService/v1beta1.metrics.k8s.io'],
        affects: expect.arrayContaining(['Namespace/a', 'Namespace/b']),
      });
    },
  );

  it('names the API even where APIServices were not read', () => {
    expect(
      onlyAlarmOf([stuck('a', undiscovered), stuck('b', undiscovered)], {
        unread: ['APIService'],
      }).summary,
    ).toMatch('v1beta1.metrics.k8s.io');
  });

  it('leads to the definition whose conversion webhook is gone', () => {
    const widgets = definition('widgets.example.test', {
      spec: {
        group: 'example.test',
        names: { kind: 'Widget' },
        conversion: {
          webhook: {
            clientConfig: { service: { namespace: 'mesh', name: 'convert' } },
          },
        },
      },
    });
    const alarm = onlyAlarmOf([
      widgets,
      stuck(
        'shop',
        contentFailure(
          'conversion webhook for example.test/v1, Kind=Widget failed: service "convert" not found',
        ),
      ),
    ]);
    expect(alarm.chain).toEqual([
      'Namespace/shop',
      'CustomResourceDefinition/widgets.example.test',
    ]);
    expect(alarm.summary).toMatch('`mesh/convert` does not exist');
  });

  it('names an admission webhook that does not answer', () => {
    expect(
      onlyAlarmOf([
        stuck(
          'shop',
          contentFailure(
            'failed calling webhook "guard.test": connection refused',
          ),
        ),
      ]).summary,
    ).toMatch('`guard.test` does not answer');
  });

  const remaining = [
    condition(
      'NamespaceContentRemaining',
      'True',
      'SomeResourcesRemain',
      'Some resources are remaining: widgets.example.test has 2 resource instances',
    ),
    condition(
      'NamespaceFinalizersRemaining',
      'True',
      'SomeFinalizersRemain',
      'Some content in the namespace has finalizers remaining: example.test/cleanup in 2 resource instances',
    ),
  ];

  it('leads to the objects whose finalizer stays', () => {
    const widgets = ['a', 'b'].map(name =>
      widget(name, deletedAgo(30, 'example.test/cleanup')),
    );
    expect(onlyAlarmOf([stuck('shop', ...remaining), widgets])).toMatchObject({
      code: 'deletion.finalizer-pending',
      chain: ['Namespace/shop', 'Widget/shop/a'],
    });
  });

  it('names the finalizer and the kind where those objects were not read', () => {
    expect(onlyAlarmOf([stuck('shop', ...remaining)]).summary).toMatch(
      /widgets.example.test.*example.test\/cleanup/,
    );
  });

  it('is quiet with all conditions False, until that lasts', () => {
    const allFalse = withConditions(
      condition('NamespaceDeletionDiscoveryFailure', 'False'),
      condition('NamespaceContentRemaining', 'False'),
    );
    expect(findingsOf([namespace('shop', deletedAgo(1), allFalse)])).toEqual(
      [],
    );
    expect(
      onlyAlarmOf([namespace('shop', deletedAgo(30), allFalse)]).code,
    ).toBe('deletion.namespace-stuck');
  });

  it('is quiet while a pod uses a long grace period', () => {
    expect(
      findingsOf([
        stuck(
          'shop',
          contentFailure('unexpected items still remain in namespace'),
        ),
        pod('slow', deletedAgo(-30)),
      ]),
    ).toEqual([]);
  });
});

describe('an Argo CD cascade', () => {
  const deleting = (...changes) =>
    application('shop', deletedAgo(20, CASCADE), ...changes);
  const web = trackedBy('shop', deployment('web'));
  const project = appProject('default');

  it('leads to the object that halts it, and says what still runs', () => {
    const alarm = onlyAlarmOf([
      deleting(),
      project,
      web,
      trackedBy('shop', data),
      train,
      holder,
    ]);
    expect(alarm.code).toBe('deletion.claim-held');
    expect(alarm.chain).toEqual([
      'Application/argocd/shop',
      'PersistentVolumeClaim/shop/data',
      'Pod/shop/train-1',
      'Job/shop/train',
    ]);
    expect(alarm.text).toMatch('Still running: Deployment web');
  });

  it.each([
    [
      'a running sync',
      [deleting({ operation: { sync: {} } }), project],
      /sync is still running/,
    ],
    [
      'skip-reconcile',
      [
        deleting(annotated({ 'argocd.argoproj.io/skip-reconcile': 'true' })),
        project,
      ],
      /skip-reconcile/,
    ],
    ['a missing project', [deleting()], /project `default` no longer exists/],
    [
      'a failed hook',
      [
        deleting(
          withConditions({
            type: 'DeletionError',
            message: 'post-delete hook(s) failed',
          }),
        ),
        project,
      ],
      /hook\(s\) failed/,
    ],
    [
      'a leftover hook finalizer',
      [
        deleting(
          deletedAgo(20, 'post-delete-finalizer.argocd.argoproj.io/cleanup'),
        ),
        project,
      ],
      /delete hooks/,
    ],
    [
      'a remote destination',
      [
        deleting({ spec: { destination: { server: 'https://other.test' } } }),
        project,
      ],
      /another cluster/,
    ],
    [
      'an idle controller',
      [deleting(), project, web],
      /none of its objects is being deleted/,
    ],
  ])('names %s', (_, objects, words) => {
    expect(onlyAlarmOf(objects)).toMatchObject({
      code: 'deletion.cascade-halted',
      summary: expect.stringMatching(words),
    });
  });

  it('shows a confirmation gate as awaiting approval, until it is approved', () => {
    const gated = changed(
      web,
      annotated({ 'argocd.argoproj.io/sync-options': 'Delete=confirm' }),
    );
    expect(findingsOf([deleting(), project, gated])).toMatchObject([
      { code: 'deletion.awaiting-approval', severity: 'info' },
    ]);
    const approved = deleting(
      annotated({ 'argocd.argoproj.io/deletion-approved': minutesAgo(15) }),
    );
    expect(onlyAlarmOf([approved, project, gated]).code).toBe(
      'deletion.cascade-halted',
    );
  });

  it('is quiet while it is young', () => {
    expect(
      findingsOf([deleting(deletedAgo(0.5, CASCADE)), project, web]),
    ).toEqual([]);
  });
});

describe('any other finalizer', () => {
  it('is quiet on a live object and during a young deletion', () => {
    expect(
      findingsOf([
        widget('a', { metadata: { finalizers: ['x'] } }),
        widget('b', deletedAgo(2, 'x')),
      ]),
    ).toEqual([]);
  });

  it('keeps namespaces apart', () => {
    expect(
      alarmsOf([
        widget('a', deletedAgo(20, 'x')),
        widget('a', inNamespace('other'), deletedAgo(20, 'x')),
      ]),
    ).toHaveLength(2);
  });

  it('names the claim that keeps a deleted volume', () => {
    const live = claim('data');
    expect(
      onlyAlarmOf([
        live,
        volumeOf(live, deletedAgo(20, 'kubernetes.io/pv-protection')),
      ]).chain,
    ).toEqual(['PersistentVolume/pv-data', 'PersistentVolumeClaim/shop/data']);
  });
});

describe('an Application whose destination may be gone', () => {
  it('names the hook finalizer and the cluster', () => {
    const finalizer = 'post-delete-finalizer.argocd.argoproj.io/cleanup';
    const { summary } = onlyAlarmOf([
      appProject('default'),
      application('shop', deletedAgo(600, finalizer), {
        spec: { destination: { server: 'https://old.test' } },
      }),
    ]);
    expect(summary).toContain(finalizer);
    expect(summary).toContain('https://old.test');
  });
});
