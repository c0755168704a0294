import { applicationSet } from '../../__testUtils__/gitOpsObjects';
import {
  annotated,
  application,
  changed,
  claim,
  condition,
  configMap,
  deletedAgo,
  deployment,
  exited,
  job,
  jobComplete,
  kustomization,
  appliedBy,
  labelled,
  mounting,
  namespace,
  NOW,
  ofEntity,
  ownedBy,
  pod,
  trackedBy,
  volumeOf,
  withConditions,
} from '../../__testUtils__/objects';
import {
  clusterOf,
  inventoried,
  planOf,
  protect,
  synced,
} from '../../__testUtils__/plans';
import { withPodSpec } from '../../__testUtils__/workloads';
import { slimObject } from '../../cluster/snapshot/slimObject';
import { judgeWait } from '../judgeWait';
import { recheckPlan } from '../recheckPlan';

const CASCADE = 'resources-finalizer.argocd.argoproj.io';
const PRE = 'pre-delete-finalizer.argocd.argoproj.io';
const POST = 'post-delete-finalizer.argocd.argoproj.io';
const entity = {
  ref: 'component:default/shop',
  name: 'shop',
  selection: { id: 'shop' },
};
const ours = ofEntity('shop');
const options = value =>
  annotated({ 'argocd.argoproj.io/sync-options': value });
const policy = syncPolicy => ({ spec: { syncPolicy } });
const frozen = annotated({ 'argocd.argoproj.io/skip-reconcile': 'true' });

const web = trackedBy('shop', deployment('web'));
const data = trackedBy('shop', claim('data'));
const disk = volumeOf(data);
const retained = changed(disk, {
  spec: { persistentVolumeReclaimPolicy: 'Retain' },
});
const heldData = changed(data, deletedAgo(1, 'kubernetes.io/pvc-protection'));
const shop = (...finalizers) =>
  application('shop', ours, { metadata: { finalizers } }, synced(web, data));
const deleting = (root, ...finalizers) =>
  changed(root, deletedAgo(1, ...finalizers));

const plan = (action, objects, more = {}) =>
  planOf(action, undefined, objects, { entity, ...more });
const decommission = (...objects) => plan('decommission', objects);
const removal = result =>
  result.steps.filter(step =>
    /^(delete|hooks-ended|patch PersistentVolume\/)/.test(step),
  );
const acknowledgements = result =>
  result.plan.unknownEffects.map(({ name }) => name);
const warning = (result, code) =>
  result.plan.warnings.find(note => note.code === code)?.message;
const isWait = type => step => step.until?.type === type;
const waitsFor = kind => step => isWait('gone')(step) && step.ref.kind === kind;
const recheckAt = ({ plan: confirmed }, isNext, objects, more = {}) =>
  recheckPlan(
    clusterOf(objects),
    { action: confirmed.action, entity, ...more },
    { plan: confirmed, nextStep: confirmed.steps.findIndex(isNext) },
    NOW,
  );
const judge = (result, isStep, found, minutes = 0) =>
  judgeWait(result.plan.steps.find(isStep), found.map(slimObject), {
    now: NOW,
    startedAt: new Date(NOW.getTime() - minutes * 60_000),
  });

function hookRun(name, marks, { spec = {}, end = exited(0) } = {}) {
  const made = trackedBy(
    'shop',
    job(name, ours, annotated(marks), jobComplete, withPodSpec(spec)),
  );
  return [made, pod(`${name}-1`, ownedBy(made), end, { spec })];
}
const backup = (more = {}) =>
  hookRun(
    'backup',
    { 'argocd.argoproj.io/hook': 'PreDelete' },
    { spec: mounting('data'), ...more },
  );

describe('an Application with PreDelete hooks', () => {
  const root = shop(CASCADE, PRE);
  const result = decommission(root, web, data, disk);

  it('is deleted after retention and before all else, and the hooks are acknowledged', () => {
    expect(removal(result)).toEqual([
      'patch PersistentVolume/pv-data',
      'delete Application/argocd/shop',
      'hooks-ended Application/argocd/shop',
      'delete Deployment/shop/web',
      'delete PersistentVolumeClaim/shop/data',
      'patch PersistentVolume/pv-data',
    ]);
    expect(acknowledgements(result)).toEqual(['Application/argocd/shop hooks']);
  });

  it('first takes what a neighbour uses out of its cascade', () => {
    const neighbour = deployment('other', withPodSpec(mounting('data')));
    const { steps, removes } = decommission(root, web, data, disk, neighbour);
    expect(removes).not.toContain('PersistentVolumeClaim/shop/data');
    expect(
      steps.slice(0, steps.indexOf('delete Application/argocd/shop')),
    ).toContain('patch PersistentVolumeClaim/shop/data');
  });

  it('goes before the Kustomization that holds it', () => {
    const top = kustomization(
      'shop',
      ours,
      { spec: { prune: true } },
      inventoried(root),
    );
    const steps = removal(
      decommission(top, changed(root, appliedBy(top)), web),
    );
    expect(steps.slice(0, 3)).toEqual([
      'delete Application/argocd/shop',
      'hooks-ended Application/argocd/shop',
      expect.stringMatching(/^delete Kustomization/),
    ]);
  });

  it('is waited for if its deletion has begun, and its hook is left to Argo CD', () => {
    const again = decommission(
      deleting(root, CASCADE, PRE),
      web,
      data,
      disk,
      backup(),
    );
    expect(removal(again).slice(1, -1)).toEqual([
      'hooks-ended Application/argocd/shop',
      'delete Deployment/shop/web',
      'delete PersistentVolumeClaim/shop/data',
    ]);
  });

  it('stays for finalize if it has only PostDelete hooks', () => {
    expect(decommission(shop(CASCADE, POST), web).removes).toEqual([
      'Deployment/shop/web',
    ]);
  });

  it('is blocked where Argo CD would not process the deletion', () => {
    expect(decommission(changed(root, frozen), web).blocked).toEqual([
      'controller-paused',
    ]);
  });

  const failing = minutes =>
    withConditions(
      condition(
        'DeletionError',
        undefined,
        '',
        'error executing pre-delete hooks: PreDelete hook(s) failed: shop/backup',
        minutes,
      ),
    );
  it.each([
    ['waiting', /is running/, [deleting(root, CASCADE, PRE)]],
    [
      'waiting',
      /has failed.*shop\/backup/,
      [changed(deleting(root, PRE), failing(2))],
    ],
    [
      'failed',
      /has failed.*mend it in Git/,
      [changed(deleting(root, PRE), failing(11))],
    ],
    [
      'done',
      /done/,
      [changed(deleting(root, CASCADE, `${PRE}/cleanup`), failing(11))],
    ],
    ['done', /done/, []],
  ])('has a wait that is %s with %s', (state, words, found) => {
    expect(judge(result, isWait('hooks-ended'), found, 20)).toEqual({
      state,
      detail: expect.stringMatching(words),
    });
  });

  it.each([
    ['in its cascade', [deleting(root, CASCADE), backup()], ['backup']],
    ['after it has gone', [backup()], ['backup']],
    [
      'while Argo CD still waits for it',
      [deleting(root, CASCADE, PRE), backup()],
      [],
    ],
    ['while it runs', [deleting(root, CASCADE), backup({ end: {} })], []],
    [
      'if it is protected',
      [deleting(root, CASCADE), backup().map(one => changed(one, protect))],
      [],
    ],
  ])(
    'expects a hook that holds the claim %s, and sweeps only a spent one',
    (_, later, swept) => {
      const { blockers, spentHooks } = recheckAt(
        result,
        waitsFor('PersistentVolumeClaim'),
        [later, heldData, retained],
      );
      expect(blockers).toEqual([]);
      expect(spentHooks.map(({ ref }) => ref.name)).toEqual(swept);
    },
  );

  describe('whose pod is read without its Job', () => {
    const [, running] = backup({ end: {} });
    const [, ended] = backup();

    it.each([
      ['while the hooks run', [deleting(root, CASCADE, PRE), running, data]],
      ['in the cascade', [deleting(root, CASCADE), ended, heldData]],
      ['after the Application has gone', [ended, heldData]],
    ])('does not take that pod for a neighbour %s', (_, later) => {
      expect(
        recheckAt(result, waitsFor('PersistentVolumeClaim'), [later, retained]),
      ).toMatchObject({ blockers: [], repairs: [], spentHooks: [] });
    });

    it.each([
      ['before the removal has begun', [root, running]],
      [
        'if it never had a Job',
        [
          deleting(root, CASCADE, PRE),
          pod('debug', { spec: mounting('data') }),
        ],
      ],
    ])('does %s', (_, later) => {
      const isNext = ({ verb }) => verb === 'delete';
      expect(
        recheckAt(result, isNext, [later, web, data, retained]).blockers,
      ).toContainEqual(
        expect.objectContaining({
          message: expect.stringContaining('`data` now has to stay'),
        }),
      );
    });
  });

  it('sweeps nothing while the volume is not retained', () => {
    const later = [deleting(root, CASCADE), backup(), heldData, disk];
    expect(
      recheckAt(result, waitsFor('PersistentVolumeClaim'), later).spentHooks,
    ).toEqual([]);
  });

  it('is not deleted while a parent has taken its hook finalizer off', () => {
    expect(result.recheck([root, web, data, retained])).toEqual([]);
    expect(result.recheck([shop(CASCADE), web, data, retained])).toEqual([
      'incomplete-read',
    ]);
  });

  it('stops a decommission that was confirmed before it had them', () => {
    const earlier = decommission(shop(CASCADE), web);
    expect(earlier.recheck([root, web])).toContain('changed');
  });
});

describe("PostDelete's leftovers", () => {
  const root = shop(CASCADE, POST);
  const result = plan('finalize', [root, namespace('shop')]);
  const atNamespace = step =>
    step.verb === 'delete' && step.ref.kind === 'Namespace';
  const notify = hookRun('notify', { 'argocd.argoproj.io/hook': 'PostDelete' });
  const byLabel = job(
    'notify',
    jobComplete,
    labelled({ 'app.kubernetes.io/instance': 'shop' }),
    annotated({ 'helm.sh/hook': 'post-delete' }),
  );

  it.each([
    ['do not keep the namespace', notify, false],
    ['include a pod whose Job has just gone', notify[1], false],
    ["are known by label and by Helm's annotation", byLabel, false],
    ["are not another Application's", trackedBy('other', byLabel), true],
    ['are not any Job', trackedBy('shop', job('notify', jobComplete)), true],
  ])('%s', (_, left, isBlocked) => {
    const { blockers } = recheckAt(result, atNamespace, [
      namespace('shop'),
      left,
    ]);
    expect(blockers.length > 0).toBe(isBlocked);
  });

  describe('do not include a pod without its Job that has a claim', () => {
    const theirs = claim('theirs');
    const stray = changed(notify[1], { spec: mounting('theirs') });

    it('so that claim keeps the namespace', () => {
      const kept = changed(volumeOf(theirs), {
        spec: { persistentVolumeReclaimPolicy: 'Retain' },
      });
      const later = [namespace('shop'), stray, theirs, kept];
      expect(recheckAt(result, atNamespace, later).blockers).toContainEqual(
        expect.objectContaining({
          message: expect.stringContaining('volume claim `theirs`'),
        }),
      );
    });

    it('so its volume is not marked as ours', () => {
      const resident = deployment('resident');
      const shared = plan('finalize', [root, namespace('shop'), resident]);
      const later = [
        deleting(root, POST),
        namespace('shop'),
        resident,
        stray,
        changed(theirs, deletedAgo(1, 'kubernetes.io/pvc-protection')),
        volumeOf(theirs),
      ];
      expect(recheckAt(shared, waitsFor('Application'), later)).toMatchObject({
        blockers: [],
        repairs: [],
      });
    });
  });

  it('do not count against "deleted", and go in finalize', () => {
    const first = decommission(
      shop(CASCADE, PRE, POST),
      web,
      namespace('shop'),
    );
    const left = [namespace('shop'), notify];
    expect(
      recheckAt(first, step => step.purpose === 'prove-deleted', left).proof
        .state,
    ).toBe('done');
    expect(
      plan('finalize', left, { decommissioned: first.plan }).removes,
    ).toEqual(['Job/shop/notify', 'Namespace/shop', 'Pod/shop/notify-1']);
  });
});

describe('Delete=confirm', () => {
  const asking = changed(data, options('Delete=confirm'));
  const forAll = policy({ syncOptions: ['Delete=confirm'] });
  const onlyInGit = {
    status: {
      resources: synced(web, data).status.resources.map(one => ({
        ...one,
        requiresDeletionConfirmation: one.name === 'web',
      })),
    },
  };
  const approvalOf = result =>
    result.plan.steps.find(({ patch }) =>
      JSON.stringify(patch ?? []).includes('deletion-approved'),
    );

  it.each([
    [
      'on an object',
      [shop(CASCADE), asking],
      'PersistentVolumeClaim/shop/data',
    ],
    [
      'on the Application',
      [changed(shop(CASCADE), forAll), data],
      'Application/argocd/shop',
    ],
    [
      'only in Git',
      [changed(shop(CASCADE), onlyInGit), data],
      'Deployment/shop/web',
    ],
  ])('%s is acknowledged by name', (_, objects, name) => {
    const result = decommission(objects, web, disk);
    expect(acknowledgements(result)).toEqual([`approve ${name}`]);
    // The Application stays, so its gate stays too.
    expect(approvalOf(result)).toBeUndefined();
  });

  it('is approved in Argo CD, undoably, just before the Application is deleted', () => {
    const result = decommission(shop(CASCADE, PRE), web, asking, disk);
    const { steps } = result.plan;
    const approval = approvalOf(result);
    expect(approval).toMatchObject({ undo: 'restore', irreversible: false });
    expect(steps[steps.indexOf(approval) + 1]).toMatchObject({
      verb: 'delete',
      ref: { kind: 'Application' },
    });
  });

  it('stops a decommission if it is set after the confirmation', () => {
    const result = decommission(shop(CASCADE), web, data, disk);
    expect(result.recheck([shop(CASCADE), web, data, retained])).toEqual([]);
    expect(result.recheck([shop(CASCADE), web, asking, retained])).toEqual([
      'changed',
    ]);
  });

  it('is named by an action that sets a cascade going, and by the wait for it', () => {
    const root = deleting(changed(shop(), onlyInGit), CASCADE);
    const holder = pod('train', exited(0), { spec: mounting('data') });
    const result = planOf('release-claim', heldData, [
      root,
      web,
      heldData,
      disk,
      holder,
    ]);
    expect(warning(result, 'approval-needed')).toMatch(
      /`Delete=confirm` on Deployment `web`/,
    );
    const again = decommission(root, web);
    expect(judge(again, waitsFor('Application'), [root]).detail).toMatch(
      /until someone confirms/,
    );
  });
});

describe('under a parent Application', () => {
  const child = trackedBy('apps', shop(CASCADE));
  const other = trackedBy('apps', configMap('other'));
  const parent = application(
    'apps',
    {
      spec: {
        source: {
          repoURL: 'https://git.test/r',
          path: 'apps',
          targetRevision: 'main',
        },
      },
    },
    policy({ automated: { prune: true } }),
    synced(child, other),
  );
  const under = (change, own = {}) =>
    decommission(
      changed(parent, change),
      changed(child, own),
      other,
      web,
      data,
      disk,
    );

  it('says nothing more of a parent that prunes', () => {
    expect(under({}).warned).toEqual(['shared-parent']);
  });

  it.each([
    ['wait-cannot-end', /skip-reconcile/, frozen],
    [
      'wait-cannot-end',
      /cannot compare with Git: .*no path/,
      withConditions(condition('ComparisonError', undefined, '', 'no path')),
    ],
    [
      'wait-cannot-end',
      /pinned to `v1.2.3`/,
      { spec: { source: { targetRevision: 'v1.2.3' } } },
    ],
    [
      'parent-does-not-prune',
      /does not sync by itself/,
      policy({ automated: { enabled: false } }),
    ],
    [
      'parent-does-not-prune',
      /does not prune/,
      policy({ automated: { prune: false } }),
    ],
    [
      'parent-does-not-prune',
      /`Prune=false`/,
      policy({ syncOptions: ['Prune=false'] }),
    ],
    ['parent-does-not-prune', /`Prune=confirm`/, {}, options('Prune=confirm')],
    ['parent-does-not-prune', /`allowEmpty`/, synced(child)],
    ['parent-left-empty', /Leave a file/, synced(child)],
  ])('warns with %s of %s', (...[code, words, change, own]) => {
    expect(warning(under(change, own), code)).toMatch(words);
  });

  it('has Prune=confirm acknowledged by whichever action deletes the object', () => {
    const asking = changed(child, options('Prune=confirm'));
    const dropped = changed(parent, {
      status: {
        resources: [
          { ...synced(child).status.resources[0], requiresPruning: true },
        ],
      },
    });
    expect(acknowledgements(under({}, options('Prune=confirm')))).toEqual([]);
    expect(acknowledgements(plan('finalize', [dropped, asking]))).toEqual([
      'approve Application/argocd/shop',
    ]);
  });

  it('says in the wait what has come to keep it from ending', () => {
    expect(
      judge(under({}), isWait('out-of-git'), [changed(parent, frozen)]).detail,
    ).toMatch(/skip-reconcile/);
  });

  it.each([
    ['waiting', 'old', child],
    ['done', 'new', child],
    ['done', 'old', deleting(child)],
  ])(
    'is %s while the parent retries the %s revision',
    (state, revision, live) => {
      const retrying = changed(parent, synced(other), {
        operation: { sync: {} },
        status: {
          sync: { revision: 'new' },
          operationState: {
            phase: 'Running',
            retryCount: 2,
            syncResult: { revision },
          },
        },
      });
      expect(
        judge(under({}), isWait('out-of-git'), [retrying, live]).state,
      ).toBe(state);
    },
  );

  it.each([
    ['during the wait for Git', isWait('out-of-git'), parent],
    [
      'after it',
      ({ verb }) => verb === 'delete',
      changed(parent, synced(other)),
    ],
  ])(
    "goes on %s when a read has a hook's pod, but neither its Job nor the prune",
    (_, isNext, above) => {
      const hooked = { metadata: { finalizers: [CASCADE, PRE] } };
      const [, running] = backup({ end: {} });
      const root = changed(child, hooked);
      const later = [above, root, other, web, data, retained, running];
      expect(recheckAt(under({}, hooked), isNext, later)).toMatchObject({
        blockers: [],
        repairs: [],
      });
    },
  );

  it('goes on once the parent has pruned the root', () => {
    const train = job(
      'train',
      ours,
      jobComplete,
      withPodSpec(mounting('data')),
    );
    const run = [
      train,
      pod('train-1', ownedBy(train), exited(0), { spec: mounting('data') }),
    ];
    const result = decommission(parent, child, other, web, data, disk, run);
    const pruned = [
      changed(parent, synced(other)),
      deleting(child, CASCADE),
      other,
      web,
      heldData,
      retained,
      run,
    ];
    expect(result.recheck(pruned)).toEqual([]);
  });
});

describe('under an ApplicationSet', () => {
  const listing = (...names) => ({
    list: { elements: names.map(name => ({ name })) },
  });
  const setOf = (applicationsSync, generator, ...changes) =>
    applicationSet(
      'apps',
      {
        spec: {
          syncPolicy: { applicationsSync },
          generators: [generator],
          template: { metadata: { name: '{{name}}' } },
        },
      },
      ...changes,
    );
  const root = changed(shop(CASCADE), ownedBy(applicationSet('apps')));
  const marked = changed(
    root,
    annotated({ 'reconciliation-health/deleting': NOW.toISOString() }),
  );
  const git = { git: {} };
  const gitWaitOf = result => result.plan.steps.find(isWait('out-of-git'));

  it.each([
    ['create-update', listing('shop'), /no longer generates/],
    ['create-only', listing('shop'), /no longer generates/],
    ['create-update', git, /no longer generates/],
    ['create-update', { scmProvider: {} }, /by hand/],
    ['create-only', git, /by hand/],
  ])('names the policy %s, and the way on for %j', (name, generator, words) => {
    const result = decommission(setOf(name, generator), root, web);
    expect(warning(result, 'parent-does-not-prune')).toContain(`\`${name}\``);
    expect(gitWaitOf(result).why).toMatch(words);
  });

  it('does not wait for a set whose list has dropped it', () => {
    const set = setOf('create-update', listing('other'));
    expect(gitWaitOf(decommission(set, root, web))).toBeUndefined();
    expect(plan('finalize', [set, marked]).removes).toEqual([
      'Application/argocd/shop',
    ]);
  });

  const lists = { status: { resources: [{ name: 'shop' }] } };
  const broken = withConditions(
    condition('ErrorOccurred', 'True', '', 'no repository'),
  );
  it('says at planning that a failing set would not see the change', () => {
    const result = decommission(setOf('sync', git, broken), root, web);
    expect(warning(result, 'wait-cannot-end')).toMatch(/no repository/);
  });

  it.each([
    [
      { preservedFields: { annotations: ['reconciliation-health/deleting'] } },
      'waiting',
    ],
    [
      {
        ignoreApplicationDifferences: [
          { jsonPointers: ['/metadata/annotations'] },
        ],
      },
      'waiting',
    ],
    [
      {
        ignoreApplicationDifferences: [{ jsonPointers: ['/spec/syncPolicy'] }],
      },
      'done',
    ],
  ])('with %j, a mark that stays leaves it %s', (spec, state) => {
    const set = setOf('create-update', git, { spec });
    const result = decommission(set, root, web);
    expect(judge(result, isWait('out-of-git'), [set, marked]).state).toBe(
      state,
    );
  });

  it.each([
    [
      'waiting',
      'its list has what is deleted by hand',
      setOf('sync', listing('shop')),
      deleting(marked),
    ],
    ['waiting', 'its list has what has gone', setOf('sync', listing('shop'))],
    ['done', 'its list has dropped it', setOf('create-only', listing()), root],
    ['waiting', 'it takes the mark off', setOf('create-update', git), root],
    ['done', 'it leaves the mark', setOf('create-update', git), marked],
    ['waiting', 'it leaves every mark', setOf('create-only', git), marked],
    [
      'waiting',
      'it leaves the mark since it fails',
      setOf('create-update', git, broken),
      marked,
    ],
    [
      'waiting',
      'it takes the mark off what is being deleted',
      setOf('sync', git),
      deleting(root),
    ],
    [
      'done',
      'it leaves the mark on what is being deleted',
      setOf('sync', git),
      deleting(marked),
    ],
    [
      'waiting',
      'it has yet to see that it has gone',
      setOf('sync', git, lists),
    ],
    ['done', 'it has not created it again', setOf('sync', git)],
  ])('is %s when %s', (state, _, ...found) => {
    const result = decommission(setOf('sync', git), root, web);
    expect(judge(result, isWait('out-of-git'), found).state).toBe(state);
  });

  it.each([
    ['create-update', git, root, 1],
    ['create-update', git, marked, 0],
    ['create-update', { pullRequest: {} }, root, 0],
    ['create-update', listing('shop'), root, 0],
    ['sync', git, root, 0],
    ['sync', git, deleting(root, CASCADE), 1],
  ])(
    'renews the mark only where it tells: %s, %j',
    (name, generator, live, count) => {
      const set = setOf(name, generator);
      const result = decommission(set, root, web);
      expect(gitWaitOf(result).settleSeconds).toBe(
        generator.list ? undefined : 20,
      );
      expect(
        recheckAt(result, isWait('out-of-git'), [set, live, web]).repairs,
      ).toHaveLength(count);
    },
  );

  it('is not deleted while the list has an Application that has gone', () => {
    const set = setOf('sync', listing('shop'));
    const result = decommission(set, root, web);
    expect(
      recheckAt(result, step => step.purpose === 'prove-deleted', [set]).proof
        .state,
    ).toBe('failed');
  });
});
