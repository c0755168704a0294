import {
  annotated,
  application,
  appliedBy,
  changed,
  claim,
  condition,
  configMap,
  cronJob,
  deletedAgo,
  deployment,
  exited,
  job,
  jobComplete,
  jobFailedWith,
  kustomization,
  mounting,
  namespace,
  ofEntity,
  ownedBy,
  pod,
  trackedBy,
  volumeOf,
  withConditions,
} from '../../__testUtils__/objects';
import {
  inventoried,
  planOf,
  protect,
  synced,
} from '../../__testUtils__/plans';

const failed = job('migrate', jobFailedWith());
const failedPod = pod('migrate-1', ownedBy(failed), exited(1));
const data = claim('data', deletedAgo(5, 'kubernetes.io/pvc-protection'));
const holder = changed(failedPod, { spec: mounting('data') });
const held = [failed, holder, data, volumeOf(data)];

describe('purge-job', () => {
  it('saves the logs, removes the pods too, and verifies', () => {
    const { steps, removes, plan } = planOf('purge-job', failed, [
      failed,
      failedPod,
      pod('bystander'),
    ]);
    expect(steps).toEqual([
      'delete Job/shop/migrate',
      'gone Job/shop/migrate',
      'stays-gone Job/shop/migrate',
    ]);
    expect(removes).toEqual(['Job/shop/migrate', 'Pod/shop/migrate-1']);
    expect(plan.steps[0]).toMatchObject({
      ref: { uid: failed.metadata.uid },
      propagation: 'Foreground',
      saveLogsOf: [{ name: 'migrate-1' }],
    });
  });

  it.each([
    ['running', { status: { active: 1 } }],
    ['retrying', { status: { failed: 2 } }],
    ['suspended', { spec: { suspend: true } }],
    ['failing', withConditions(condition('FailureTarget', 'True', '', '', 0))],
  ])('is blocked for a %s Job', (_, state) => {
    const target = job('migrate', state);
    expect(planOf('purge-job', target, [target])).toMatchObject({
      blocked: ['job-not-terminal'],
      steps: [],
    });
  });

  it("takes all of an entity's finished Jobs, and no other", () => {
    const ours = ofEntity('shop');
    const jobs = [
      changed(failed, ours),
      job('seed', jobComplete, ours),
      job('busy', ours),
      job('theirs', jobComplete),
    ];
    const entity = {
      ref: 'component:default/shop',
      name: 'shop',
      selection: { id: 'shop' },
    };
    expect(planOf('purge-job', undefined, jobs, { entity })).toMatchObject({
      removes: ['Job/shop/migrate', 'Job/shop/seed'],
      plan: { confirmation: 'shop' },
    });
  });

  it('says when GitOps would run it again', () => {
    const parent = kustomization('apps', inventoried(failed));
    expect(
      planOf('purge-job', failed, [parent, changed(failed, appliedBy(parent))])
        .warned,
    ).toEqual(['gitops-reruns']);
  });

  it('retains a claim that the Job owns, or that its pod holds', () => {
    const scratch = claim('scratch', ownedBy(failed));
    const { steps, fates } = planOf('purge-job', failed, [
      held,
      scratch,
      volumeOf(scratch),
    ]);
    expect(steps.slice(0, 3)).toEqual([
      'patch PersistentVolume/pv-data',
      'patch PersistentVolume/pv-scratch',
      'delete Job/shop/migrate',
    ]);
    expect(fates).toEqual({ 'pv-data': 'kept', 'pv-scratch': 'kept' });
  });

  it('leaves a live claim, and what has another owner, alone', () => {
    const live = claim('data');
    const other = deployment('web');
    const shared = configMap('shared', {
      metadata: {
        ownerReferences: [failed, other].map(
          owner => ownedBy(owner).metadata.ownerReferences[0],
        ),
      },
    });
    const { steps, removes } = planOf('purge-job', failed, [
      failed,
      holder,
      live,
      volumeOf(live),
      other,
      shared,
    ]);
    expect(steps[0]).toBe('delete Job/shop/migrate');
    expect(removes).toEqual(['Job/shop/migrate', 'Pod/shop/migrate-1']);
  });
});

describe('rerun-job', () => {
  it('replaces the leftover and waits for either outcome', () => {
    const { steps, plan } = planOf('rerun-job', failed, [failed, failedPod]);
    expect(steps).toEqual([
      'delete Job/shop/migrate',
      'gone Job/shop/migrate',
      'create Job/shop/migrate',
      'job-ended Job/shop/migrate',
    ]);
    expect(plan.steps[0]).toMatchObject({ saveCopy: true });
  });

  it.each(['rerun-job', 'purge-job'])(
    '%s does not set an Argo CD cascade going through its PreDelete hook',
    action => {
      const hook = trackedBy(
        'shop',
        changed(failed, annotated({ 'argocd.argoproj.io/hook': 'PreDelete' })),
      );
      expect(
        planOf(action, failed, [
          application(
            'shop',
            deletedAgo(5, 'pre-delete-finalizer.argocd.argoproj.io'),
          ),
          hook,
        ]).blocked,
      ).toEqual(['cascade-resumes']);
    },
  );

  it('has a teardown Job acknowledged by name', () => {
    const template = cronJob(
      'teardown',
      annotated({ 'reconciliation-health/teardown': 'true' }),
    );
    expect(
      planOf('rerun-job', failed, [
        template,
        changed(failed, ownedBy(template)),
      ]).plan.unknownEffects,
    ).toMatchObject([{ name: 'Job/shop/migrate' }]);
  });

  it.each([
    [
      'its claim is being deleted',
      [
        changed(failed, { spec: { template: { spec: mounting('data') } } }),
        holder,
        data,
        volumeOf(data),
      ],
    ],
    [
      'it would lose what it owns',
      [failed, configMap('input', ownedBy(failed))],
    ],
    ['its namespace is going', [failed, namespace('shop', deletedAgo(1))]],
  ])('is blocked when %s', (_, objects) => {
    expect(planOf('rerun-job', failed, objects).blocked).toContain(
      'cannot-rerun',
    );
  });
});

describe('release-claim', () => {
  it('retains the volume, removes only the pod, and reserves the volume for the same name', () => {
    const { steps, removes, plan } = planOf('release-claim', data, held);
    expect(steps).toEqual([
      'patch PersistentVolume/pv-data',
      'delete Pod/shop/migrate-1',
      'gone PersistentVolumeClaim/shop/data',
      'patch PersistentVolume/pv-data',
      'gone PersistentVolumeClaim/shop/data',
      'bound-again PersistentVolume/pv-data',
    ]);
    expect(removes).toEqual([
      'PersistentVolumeClaim/shop/data',
      'Pod/shop/migrate-1',
    ]);
    expect(plan.steps[0].patch.slice(0, 3)).toEqual([
      { op: 'test', path: '/metadata/uid', value: 'PersistentVolume--pv-data' },
      { op: 'test', path: '/spec/claimRef/uid', value: data.metadata.uid },
      {
        op: 'add',
        path: '/spec/persistentVolumeReclaimPolicy',
        value: 'Retain',
      },
    ]);
  });

  it('does not reserve the volume in a namespace that is going', () => {
    const { steps } = planOf('release-claim', data, [
      held,
      namespace('shop', deletedAgo(5)),
    ]);
    expect(steps.filter(step => step.startsWith('patch'))).toHaveLength(1);
  });

  it('counts in the Argo CD cascade that it sets going again, and retains that data too', () => {
    const members = [data, claim('cache'), deployment('web')].map(object =>
      trackedBy('shop', object),
    );
    const root = application(
      'shop',
      deletedAgo(5, 'resources-finalizer.argocd.argoproj.io'),
      synced(members),
    );
    const { removes, fates, warned } = planOf('release-claim', data, [
      root,
      members,
      failed,
      holder,
      volumeOf(data),
      volumeOf(members[1]),
    ]);
    expect(removes).toEqual(
      expect.arrayContaining([
        'Application/argocd/shop',
        'Deployment/shop/web',
        'PersistentVolumeClaim/shop/cache',
      ]),
    );
    expect(fates).toEqual({ 'pv-data': 'kept', 'pv-cache': 'kept' });
    expect(warned).toContain('cascade-resumes');
  });

  it.each([
    ['holder-running', [held, pod('web', { spec: mounting('data') })]],
    ['not-applicable', [failed, holder, claim('data'), volumeOf(data)]],
    ['volume-not-verified', [failed, holder, data]],
    [
      'volume-not-verified',
      [
        failed,
        holder,
        data,
        volumeOf(data, { spec: { claimRef: { namespace: 'other' } } }),
      ],
    ],
    [
      'volume-not-verified',
      [
        failed,
        holder,
        changed(data, { status: { phase: 'Pending' } }),
        volumeOf(data, { spec: { claimRef: { uid: undefined } } }),
      ],
    ],
    ['protected', [failed, holder, data, volumeOf(data, protect)]],
    ['protected', [held, namespace('shop', protect)]],
  ])('is blocked as %s (%#)', (code, objects) => {
    expect(planOf('release-claim', data, objects)).toMatchObject({
      blocked: [code],
      steps: [],
    });
  });

  it.each(['Pod', 'ConfigMap', 'PersistentVolume', 'Namespace'])(
    'is blocked when %s could not be read',
    kind => {
      expect(
        planOf('release-claim', data, held, { unread: [kind] }).blocked,
      ).toContain('incomplete-read');
    },
  );

  describe('before its delete', () => {
    const retained = volumeOf(data, {
      spec: { persistentVolumeReclaimPolicy: 'Retain' },
    });
    it.each([
      [[], [failed, holder, data, retained]],
      [['retention-lost'], held],
      [['protected'], [failed, holder, changed(data, protect), retained]],
      [
        ['replaced', 'changed'],
        [failed, changed(holder, { metadata: { uid: 'new' } }), data, retained],
      ],
      [
        ['changed'],
        [failed, holder, data, retained, configMap('late', ownedBy(holder))],
      ],
    ])('a recheck finds %j', (codes, later) => {
      expect(planOf('release-claim', data, held).recheck(later)).toEqual(codes);
    });
  });
});
