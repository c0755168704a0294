import { reportOf } from '../__testUtils__/diagnose';
import {
  annotated,
  apiService,
  application,
  appliedBy,
  appProject,
  changed,
  claim,
  condition,
  cronJob,
  deletedAgo,
  deployment,
  exited,
  helmRelease,
  inNamespace,
  job,
  jobComplete,
  jobFailedWith,
  minutesAgo,
  mounting,
  namespace,
  ofEntity,
  ownedBy,
  pod,
  replicaSet,
  trackedBy,
  volumeOf,
  waiting,
  withConditions,
} from '../__testUtils__/objects';
import { parseLabelSelector } from '../cluster/graph/labelSelector';

const shop = { id: 'shop' };
const web = deployment('web', ofEntity('shop'));
const webSet = replicaSet('web-1', ownedBy(web));
const running = [web, webSet, pod('web-1-a', ownedBy(webSet))];
const failed = job('migrate', jobFailedWith());

describe('attribution', () => {
  const release = helmRelease('shop', ofEntity('shop'));

  it.each([
    ['follows ownership to unlabelled children', running, shop, 3],
    [
      'follows a release to what it applied',
      [release, deployment('api', appliedBy(release))],
      shop,
      2,
    ],
    [
      "leaves out a child with another entity's label",
      [release, deployment('api', appliedBy(release), ofEntity('other'))],
      shop,
      1,
    ],
    [
      'goes up from a labelled pod to what runs it',
      [failed, pod('migrate-1', ownedBy(failed), ofEntity('shop'))],
      shop,
      2,
    ],
    [
      'keeps to the listed namespaces',
      [web, deployment('web', ofEntity('shop'), inNamespace('staging'))],
      { ...shop, namespaces: ['staging'] },
      1,
    ],
    [
      'lets a selector override the id',
      running,
      { ...shop, labels: parseLabelSelector('tier=none') },
      0,
    ],
    [
      'starts from an Application',
      [application('shop'), trackedBy('shop', deployment('api'))],
      { argo: { name: 'shop' } },
      2,
    ],
    [
      'ignores a tracking id that was copied from another object',
      [
        application('shop'),
        changed(trackedBy('shop', deployment('api')), {
          metadata: { name: 'copy' },
        }),
      ],
      { argo: { name: 'shop' } },
      1,
    ],
    [
      'does not look here for the objects of a remote Application',
      [
        application('shop', {
          spec: { destination: { server: 'https://other.test' } },
        }),
        trackedBy('shop', deployment('api')),
      ],
      { argo: { name: 'shop' } },
      1,
    ],
  ])('%s', (_, objects, selection, count) => {
    expect(reportOf(objects, selection).objectCount).toBe(count);
  });

  it('ends on an ownership cycle', () => {
    const [a, b] = [deployment('a', ofEntity('shop')), replicaSet('b')];
    expect(
      reportOf([changed(a, ownedBy(b)), changed(b, ownedBy(a))], shop)
        .objectCount,
    ).toBe(2);
  });

  it.each([
    ['Team-A', 3],
    ['group:default/team-b', 0],
  ])(
    'with consent required, a namespace that names %s shows %d objects',
    (owners, count) => {
      const home = namespace(
        'shop',
        annotated({ 'reconciliation-health/owners': owners }),
      );
      expect(
        reportOf([home, running], {
          ...shop,
          consentedTo: ['group:default/team-a'],
        }).objectCount,
      ).toBe(count);
    },
  );

  it('tells a shared cause from its own side, and names no other component', () => {
    const stuck = name =>
      namespace(
        name,
        deletedAgo(30),
        withConditions(
          condition(
            'NamespaceDeletionDiscoveryFailure',
            'True',
            '',
            'metrics.k8s.io/v1beta1: stale',
          ),
        ),
      );
    const api = apiService(
      'v1beta1.metrics.k8s.io',
      withConditions(condition('Available', 'False')),
    );
    const report = reportOf(
      [api, stuck('confidential'), stuck('shop'), web],
      shop,
    );
    expect(report.findings).toMatchObject([
      { chain: ['Namespace/shop', 'APIService/v1beta1.metrics.k8s.io'] },
    ]);
    expect(JSON.stringify(report)).not.toMatch('confidential');
  });

  it('words one bad image for each component that uses it', () => {
    const other = deployment('confidential', ofEntity('other'));
    const pods = [web, other].map(owner =>
      pod(
        `${owner.metadata.name}-a`,
        ownedBy(owner),
        waiting('ImagePullBackOff'),
      ),
    );
    const report = reportOf([web, other, pods], shop);
    expect(report.findings).toHaveLength(1);
    expect(JSON.stringify(report)).not.toMatch('confidential');
  });
});

describe('health', () => {
  const gear = { group: 'example.com', kind: 'Gear' };
  it.each([
    ['a configured kind', { selectableKinds: [gear] }, {}, ['Gear']],
    [
      'a configured kind that is only settings',
      { selectableKinds: [gear], conventions: [{ ...gear, passive: true }] },
      {},
      [],
    ],
    [
      'Namespaces, where consent is required',
      { unread: ['Namespace'] },
      { consentedTo: [] },
      ['Namespace'],
    ],
  ])('knows whether it needs %s', (_, options, selection, needed) => {
    const { notChecked } = reportOf(
      running,
      { ...shop, ...selection },
      options,
    );
    expect(notChecked.filter(gap => gap.needed).map(gap => gap.kind)).toEqual(
      needed,
    );
  });

  const nightly = cronJob('nightly', ofEntity('shop'));
  const run = (name, minutes, outcome) =>
    job(
      name,
      ownedBy(nightly),
      { metadata: { creationTimestamp: minutesAgo(minutes) } },
      outcome,
    );

  it.each([
    ['healthy', 'a running workload', running, []],
    [
      'healthy',
      'an evicted pod beside its replacement',
      [running, pod('web-1-b', ownedBy(webSet), exited(137))],
      [],
    ],
    [
      'healthy',
      'a pod that is scaled away',
      [running, pod('web-1-b', ownedBy(webSet), deletedAgo(0))],
      [],
    ],
    [
      'healthy',
      'an old failed run',
      [nightly, run('n-1', 50, jobFailedWith()), run('n-2', 40, jobComplete)],
      [],
    ],
    [
      'healthy',
      'a teardown template',
      [
        running,
        cronJob(
          'down',
          ofEntity('shop'),
          annotated({ 'reconciliation-health/teardown': 'true' }),
          { spec: { suspend: true } },
        ),
      ],
      [],
    ],
    [
      'healthy',
      'an unread kind that it does not need',
      running,
      ['Node', 'PersistentVolumeClaim'],
    ],
    [
      'degraded',
      'a failed Job',
      [running, changed(failed, ofEntity('shop'))],
      [],
    ],
    [
      'degraded',
      'a failed Job and an unread kind',
      [changed(failed, ofEntity('shop'))],
      ['Pod'],
    ],
    ['unknown', 'no object', [deployment('other')], []],
    ['unknown', 'unread Jobs', running, ['Job']],
    [
      'unknown',
      'an unread claim that it mounts',
      [changed(web, { spec: { template: { spec: mounting('data') } } })],
      ['PersistentVolumeClaim'],
    ],
  ])('is %s with %s', (health, _, objects, unread) => {
    expect(reportOf(objects, shop, { unread }).health).toBe(health);
  });
});

describe('the deletion phase', () => {
  const selection = { argo: { name: 'shop' } };
  const root = application(
    'shop',
    deletedAgo(1, 'resources-finalizer.argocd.argoproj.io'),
  );
  const data = trackedBy(
    'shop',
    claim('data', deletedAgo(1, 'kubernetes.io/pvc-protection')),
  );
  const holder = pod('train', exited(0), { spec: mounting('data') });
  const api = trackedBy('shop', deployment('api'));
  const blocked = [
    root,
    appProject('default'),
    data,
    volumeOf(data),
    holder,
    api,
  ];

  it('is active while nothing is being deleted', () => {
    expect(reportOf(running, shop).deletion.phase).toBe('active');
  });

  it('goes from blocked through deleting to deleted, counting all members', () => {
    const first = reportOf(blocked, selection);
    expect(first).toMatchObject({
      health: 'deleting',
      deletion: {
        phase: 'blocked',
        whole: true,
        counts: { total: 3, blocked: 2, waiting: 1, gone: 0 },
      },
    });
    expect(first.deletion.remaining.map(({ waitsFor }) => waitsFor)).toEqual([
      'Waits for pod `train` to go.',
      'Waits for volume claim `data` to go.',
      'Stays until Application `shop` gets to it.',
    ]);

    const second = reportOf([root, appProject('default'), api], selection, {
      previous: first.deletion,
    }).deletion;
    expect(second).toMatchObject({
      phase: 'deleting',
      counts: { total: 3, gone: 1 },
    });
    expect(
      reportOf([], selection, { previous: second }).deletion,
    ).toMatchObject({ phase: 'deleted', counts: { gone: 3 } });
  });

  it('is not deleted just because nothing could be read', () => {
    const { deletion } = reportOf(blocked, selection);
    expect(
      reportOf([], selection, { previous: deletion, unread: ['Application'] })
        .deletion.phase,
    ).toBe('blocked');
  });

  it('is not deleted while a member outlives its root', () => {
    const { deletion } = reportOf(blocked, selection);
    const report = reportOf([deployment('unrelated'), api], selection, {
      previous: deletion,
    });
    expect(report.deletion).toMatchObject({
      phase: 'deleting',
      remaining: [
        { ref: { name: 'api' }, waitsFor: 'Has not been asked to go.' },
      ],
    });
  });

  it('leaves a component degraded, not deleting, when one claim is stuck', () => {
    const report = reportOf(
      [
        running,
        claim(
          'data',
          ofEntity('shop'),
          deletedAgo(1, 'kubernetes.io/pvc-protection'),
        ),
        holder,
      ],
      shop,
    );
    expect(report).toMatchObject({
      health: 'degraded',
      deletion: { phase: 'blocked', whole: false },
    });
  });
});
