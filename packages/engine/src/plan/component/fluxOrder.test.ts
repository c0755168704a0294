import {
  clusterRole,
  gitRepository,
  notReady,
} from '../../__testUtils__/gitOpsObjects';
import {
  annotated,
  appliedBy,
  builder,
  changed,
  claim,
  configMap,
  definition,
  deletedAgo,
  deployment,
  exited,
  inNamespace,
  job,
  jobComplete,
  kustomization,
  mounting,
  namespace,
  NOW,
  ofEntity,
  ownedBy,
  pod,
  secret,
  volumeOf,
} from '../../__testUtils__/objects';
import {
  clusterOf,
  consentTo,
  deadEndRelease,
  helmRecord,
  inventoried,
  planOf,
  teamA,
} from '../../__testUtils__/plans';
import { planAcross } from '../../__testUtils__/plansAcrossClusters';
import { makePlan } from '../makePlan';
import { recheckPlan } from '../recheckPlan';

const rbac = 'rbac.authorization.k8s.io/v1';
const account = builder('v1', 'ServiceAccount')('deployer');
const role = builder(rbac, 'Role')('deploy');
const bindingTo = subject =>
  builder(rbac, 'RoleBinding')('deploy', {
    subjects: [subject],
    roleRef: { kind: 'Role', name: 'deploy' },
  });
const binding = bindingTo({ kind: 'ServiceAccount', name: 'deployer' });
const asDeployer = { spec: { serviceAccountName: 'deployer' } };
const entity = {
  ref: 'component:default/shop',
  name: 'shop',
  selection: { id: 'shop' },
};

/** A Kustomization, then the objects as it has applied them. */
function applying(name, objects, ...changes) {
  const root = kustomization(
    name,
    { spec: { prune: true } },
    inventoried(objects),
    ...changes,
  );
  return [root, ...objects.map(object => changed(object, appliedBy(root)))];
}

/** A release, then its record and the objects as it has installed them. */
function installing(
  name,
  objects,
  { hooks = [] as object[], change = {} } = {},
) {
  const release = deadEndRelease(name, change);
  return [
    release,
    helmRecord(release, objects, { hooks }),
    ...objects.map(object => changed(object, appliedBy(release))),
  ];
}

const [release, ...installed] = installing('web', [deployment('web')], {
  change: asDeployer,
});

const stepsIn = ({ plan, steps }, phase) =>
  steps.filter((_, index) => plan.steps[index].phase === phase);
const deletesOf = ({ steps }) =>
  steps.filter(step => step.startsWith('delete'));
const messagesOf = notes => notes.map(({ message }) => message).join('\n');

/** Rechecks before the step that `steps` calls so. */
function recheckAt({ plan, steps }, step, raws, request = {}) {
  return recheckPlan(
    clusterOf(raws),
    { action: 'decommission', entity, ...request },
    { plan, nextStep: steps.indexOf(step) },
    NOW,
  );
}

describe('a release that needs what its Kustomization prunes', () => {
  it.each([
    ['its account', [account], [binding, role]],
    ['its binding', [binding], [account, role]],
    ['its role', [role], [account, binding]],
    [
      'a binding to its user name',
      [
        bindingTo({
          kind: 'User',
          name: 'system:serviceaccount:shop:deployer',
        }),
      ],
      [account],
    ],
    [
      "a binding to its namespace's accounts",
      [bindingTo({ kind: 'Group', name: 'system:serviceaccounts:shop' })],
      [account],
    ],
  ])('goes first, and is not created again: %s', (_, pruned, others) => {
    const [root, ...applied] = applying('shop', [release, ...pruned]);
    const result = planOf('decommission', root, [
      root,
      applied,
      others,
      installed,
    ]);
    expect(stepsIn(result, 'remove')).toEqual([
      'patch Kustomization/shop/shop',
      'status Kustomization/shop/shop',
      'delete HelmRelease/shop/web',
      'gone HelmRelease/shop/web',
      'delete Kustomization/shop/shop',
      'gone Kustomization/shop/shop',
    ]);
  });

  it.each([
    [
      "another account's binding",
      bindingTo({ kind: 'ServiceAccount', name: 'app' }),
    ],
    [
      "a namesake's binding",
      bindingTo({
        kind: 'ServiceAccount',
        name: 'deployer',
        namespace: 'billing',
      }),
    ],
    ['a setting', configMap('settings')],
  ])('is left to Flux where that is only %s', (_, pruned) => {
    const [root, ...applied] = applying('shop', [release, pruned]);
    expect(
      deletesOf(
        planOf('decommission', root, [root, applied, account, installed]),
      ),
    ).toEqual(['delete Kustomization/shop/shop']);
  });

  it('goes first where a delete hook could use a setting', () => {
    const [hooked, ...rest] = installing('web', [deployment('web')], {
      hooks: [{ kind: 'Job', name: 'backup', events: ['pre-delete'] }],
    });
    const [root, ...applied] = applying('shop', [hooked, secret('bucket')]);
    expect(
      deletesOf(planOf('decommission', root, [root, applied, rest])),
    ).toEqual([
      'delete HelmRelease/shop/web',
      'delete Kustomization/shop/shop',
    ]);
  });

  it('is waited for if it is already being deleted', () => {
    const leaving = changed(release, deletedAgo(1, 'finalizers.fluxcd.io'));
    const [root, ...applied] = applying('shop', [leaving, account]);
    expect(
      stepsIn(
        planOf('decommission', root, [root, applied, installed]),
        'remove',
      ).slice(0, 2),
    ).toEqual(['gone HelmRelease/shop/web', 'delete Kustomization/shop/shop']);
  });
});

it('removes a release before the release that gives it its account, and that before the one that defines its kinds', () => {
  const widget = builder('example.test/v1', 'Widget')('one');
  const widgets = definition('widgets.example.test', {
    spec: {
      group: 'example.test',
      names: { kind: 'Widget' },
      versions: [{ name: 'v1' }],
    },
  });
  const [accounts, ...ofAccounts] = installing('accounts', [account, widget]);
  const [base, ...ofBase] = installing('base', [widgets]);
  const [root, ...applied] = applying('shop', [accounts, base, release]);
  expect(
    deletesOf(
      planOf('decommission', root, [
        root,
        applied,
        installed,
        ofAccounts,
        ofBase,
      ]),
    ),
  ).toEqual([
    'delete HelmRelease/shop/web',
    'delete HelmRelease/shop/accounts',
    'delete Kustomization/shop/shop',
  ]);
});

it('deletes a labelled account only once the release that a Kustomization prunes has gone', () => {
  const objects = applying('shop', [release], ofEntity('shop'));
  const { plan, steps } = planOf(
    'decommission',
    undefined,
    [objects, installed, changed(account, ofEntity('shop'))],
    { entity },
  );
  const before =
    plan.steps[steps.indexOf('delete ServiceAccount/shop/deployer') - 1];
  expect(before.until.refs.map(({ kind }) => kind)).toEqual([
    'HelmRelease',
    'Kustomization',
  ]);
});

describe('a root that would remove its own access', () => {
  it.each([
    ['account', [account], [binding], /ServiceAccount `deployer`/],
    ['binding', [binding], [account], /RoleBinding `deploy`/],
    ['role', [role], [account, binding], /Role `deploy`/],
  ])('is blocked, and its %s is named', (_, pruned, others, words) => {
    const [root, ...applied] = applying('shop', pruned, asDeployer);
    const { blocked, plan } = planOf('decommission', root, [
      root,
      applied,
      others,
    ]);
    expect(blocked).toEqual(['removes-own-rights']);
    expect(messagesOf(plan.blockers)).toMatch(words);
  });

  it("counts a binding to all its namespace's accounts only where its account has none of its own", () => {
    const toAll = changed(
      bindingTo({ kind: 'Group', name: 'system:serviceaccounts:shop' }),
      { metadata: { name: 'any-uid', uid: 'any-uid' } },
    );
    const [root, ...applied] = applying('shop', [toAll], asDeployer);
    const blockedWith = (...others) =>
      planOf('decommission', root, [root, applied, account, others]).blocked;
    expect(blockedWith(binding)).toEqual([]);
    expect(blockedWith()).toEqual(['removes-own-rights']);
  });

  it('is blocked where a child would remove it', () => {
    const [child, ...ofChild] = applying('rights', [account]);
    const [root, ...applied] = applying('shop', [child], asDeployer);
    expect(
      planOf('decommission', root, [root, applied, ofChild]).blocked,
    ).toEqual(['removes-own-rights']);
  });

  it('is not blocked once that has opted out', () => {
    const keep = annotated({ 'kustomize.toolkit.fluxcd.io/prune': 'disabled' });
    const [root, ...applied] = applying(
      'shop',
      [changed(account, keep), deployment('web')],
      asDeployer,
    );
    expect(planOf('decommission', root, [root, applied]).blocked).toEqual([]);
  });

  it.each(['decommission', 'uninstall-release'])(
    'blocks %s of a release',
    action => {
      const [root, ...rest] = installing('web', [binding], {
        change: asDeployer,
      });
      expect(planOf(action, root, [root, rest, account]).blocked).toEqual([
        'removes-own-rights',
      ]);
    },
  );
});

describe('under a shared parent', () => {
  const shop = namespace('shop', consentTo('team-a'));
  const ours = changed(release, ofEntity('shop'));
  const underParent = objects =>
    applying('apps', objects, inNamespace('platform'));
  const planFor = raws =>
    planOf('decommission', undefined, raws, { entity, asker: teamA });

  it("says to keep the parent's account, writes nothing to it, and deletes what Flux leaves", () => {
    const result = planFor([
      shop,
      underParent([ours, account, binding]),
      installed,
    ]);
    const advice =
      'Keep ServiceAccount `deployer` and RoleBinding `deploy` in Git until release `web` has gone.';
    expect(messagesOf(result.plan.warnings)).toContain(advice);
    expect(
      result.plan.steps.find(({ phase }) => phase === 'git').why,
    ).toContain(advice);
    expect(result.steps.join()).not.toMatch(/ServiceAccount|RoleBinding/);
    expect(deletesOf(result)).toEqual([
      'delete HelmRelease/shop/web',
      'delete Deployment/shop/web',
      'delete Secret/shop/sh.helm.release.v1.web.v2',
    ]);
  });

  it('says nothing of an account that is not in Git', () => {
    const result = planFor([shop, underParent([ours]), account, installed]);
    expect(result.warned).not.toContain('keep-in-git');
    expect(deletesOf(result)).toEqual(['delete HelmRelease/shop/web']);
  });

  it('says to keep the namespace, and deletes only what is outside it', () => {
    const [plain, ...rest] = installing(
      'web',
      [deployment('web'), clusterRole('web')],
      { change: ofEntity('shop') },
    );
    const result = planFor([underParent([shop, plain]), rest]);
    expect(messagesOf(result.plan.warnings)).toMatch(
      /Keep namespace `shop` in Git/i,
    );
    expect(deletesOf(result)).toEqual([
      'delete HelmRelease/shop/web',
      'delete ClusterRole/web',
    ]);
  });

  it('goes on once Flux has let the release go and left a cluster-scoped object', () => {
    const [, ...rest] = installing('web', [
      deployment('web'),
      clusterRole('web'),
    ]);
    const result = planFor([shop, underParent([ours, account]), rest]);
    expect(
      recheckAt(
        result,
        'delete Deployment/shop/web',
        [shop, underParent([]), rest],
        { asker: teamA },
      ).blockers,
    ).toEqual([]);
  });

  it('goes on to the records that Flux has left, though they name a hook that was not to run', () => {
    const [quiet, record, web] = installing('web', [deployment('web')], {
      hooks: [{ kind: 'Job', name: 'backup', events: ['pre-delete'] }],
      change: changed(asDeployer, ofEntity('shop'), {
        spec: { uninstall: { disableHooks: true } },
      }),
    });
    const result = planFor([shop, underParent([quiet, account]), record, web]);
    expect(
      recheckAt(
        result,
        'delete Secret/shop/sh.helm.release.v1.web.v2',
        [shop, underParent([]), record],
        { asker: teamA },
      ).blockers,
    ).toEqual([]);
  });

  it('keeps no account whose rights may go, since it cannot keep those', () => {
    const own = [account, binding].map(one => changed(one, ofEntity('shop')));
    const result = planFor([shop, underParent([ours, ...own]), installed]);
    expect(stepsIn(result, 'retain')).toEqual([]);
    expect(result.warned).toContain('keep-in-git');
    expect(deletesOf(result)).toContain('delete Deployment/shop/web');
  });

  it("keeps the component's own account from the prune, and deletes it last", () => {
    const own = changed(account, ofEntity('shop'));
    const result = planFor([shop, underParent([ours, own]), installed]);
    expect(result.warned).not.toContain('keep-in-git');
    expect(stepsIn(result, 'retain')).toEqual([
      'patch ServiceAccount/shop/deployer',
    ]);
    expect(deletesOf(result)).toEqual([
      'delete HelmRelease/shop/web',
      'delete ServiceAccount/shop/deployer',
    ]);

    const kept = changed(
      own,
      annotated({
        'kustomize.toolkit.fluxcd.io/prune': 'disabled',
        'reconciliation-health/kept-for': 'HelmRelease/shop/web',
      }),
    );
    const [parent, , left] = underParent([ours, kept]);
    const dropped = changed(parent, inventoried());
    expect(
      recheckAt(result, 'delete ServiceAccount/shop/deployer', [
        shop,
        dropped,
        left,
      ]).blockers,
    ).toEqual([]);
  });
});

describe('a stored manifest with an API that is no longer served', () => {
  const budget = builder('policy/v1beta1', 'PodDisruptionBudget')('web');
  const widget = builder('example.test/v1alpha1', 'Widget')('one');
  const widgets = (...versions) =>
    definition('widgets.example.test', {
      spec: {
        group: 'example.test',
        names: { kind: 'Widget' },
        versions: versions.map(name => ({ name })),
      },
    });
  const keep = annotated({ 'helm.sh/resource-policy': 'keep' });
  const plain = deadEndRelease('web');
  const blockersWith = (entry, others, coverage?) => {
    const snapshot = clusterOf([plain, helmRecord(plain, [entry]), others]);
    const group = entry.apiVersion.split('/')[0];
    return makePlan(
      {
        ...snapshot,
        coverage: coverage
          ? [{ group, kind: entry.kind, namespaces: 'all', ...coverage }]
          : [],
      },
      {
        action: 'decommission',
        target: { kind: 'HelmRelease', namespace: 'shop', name: 'web' },
      },
      NOW,
    ).plan.blockers;
  };

  it.each([
    [
      'the cluster serves another version',
      budget,
      [],
      { servedAs: ['policy/v1'] },
    ],
    ['the cluster lacks the kind', widget, [], { notServed: true }],
    ['Kubernetes has dropped it', budget, [], undefined],
    ['its definition lacks the version', widget, [widgets('v1')], undefined],
  ])('blocks where %s', (_, entry, others, coverage) => {
    expect(blockersWith(entry, others, coverage)).toMatchObject([
      {
        code: 'api-not-served',
        message: expect.stringContaining(
          `${entry.kind} in \`${entry.apiVersion}\``,
        ),
      },
    ]);
  });

  it.each([
    [
      'an old cluster still serves it',
      budget,
      [],
      { servedAs: ['policy/v1', 'policy/v1beta1'] },
    ],
    ['a file has such an object', budget, [budget], undefined],
    ['Helm is to keep the object', changed(budget, keep), [], undefined],
    [
      'its definition has the version',
      widget,
      [widgets('v1', 'v1alpha1')],
      undefined,
    ],
    ['a file leaves the definition out', widget, [], undefined],
  ])('does not block where %s', (_, entry, others, coverage) => {
    expect(blockersWith(entry, others, coverage)).toEqual([]);
  });
});

describe("a delete hook's Job that carries the entity's label", () => {
  const shop = namespace('shop');
  const [plain, ...rest] = installing('web', [deployment('web')], {
    hooks: [{ kind: 'Job', name: 'notice', events: ['post-delete'] }],
    change: ofEntity('shop'),
  });
  const first = planOf('decommission', undefined, [shop, plain, rest], {
    entity,
  });
  const running = job(
    'notice',
    ofEntity('shop'),
    annotated({ 'helm.sh/hook': 'post-delete' }),
  );
  const finished = changed(running, jobComplete);
  const proofWith = hook =>
    recheckAt(first, 'stays-gone HelmRelease/shop/web', [shop, hook]).proof
      .state;

  it.each([
    ["with Flux's labels", changed(finished, appliedBy(plain))],
    ['without them', finished],
  ])('passes the proof once finished, and goes in finalize: %s', (_, hook) => {
    expect(proofWith(hook)).toBe('done');
    expect(
      deletesOf(
        planOf('finalize', undefined, [shop, hook], {
          entity,
          decommissioned: first.plan,
        }),
      ),
    ).toEqual(['delete Job/shop/notice', 'delete Namespace/shop']);
  });

  it('fails the proof while it runs, as any other new Job does', () => {
    expect(proofWith(running)).toBe('failed');
    expect(proofWith(job('other', ofEntity('shop'), jobComplete))).toBe(
      'failed',
    );
  });
});

it('blocks a release whose kubeconfig has gone, since Flux would skip its uninstall', () => {
  const [remote, ...rest] = installing('web', [deployment('web')], {
    change: { spec: { kubeConfig: { secretRef: { name: 'spoke' } } } },
  });
  const blockedWith = (...others) =>
    planAcross(
      { hub: { objects: [remote, others] }, spoke: { objects: rest } },
      'hub',
      {
        action: 'decommission',
        target: { kind: 'HelmRelease', namespace: 'shop', name: 'web' },
      },
    ).blocked;
  expect(blockedWith()).toEqual(['uninstall-skipped']);
  expect(blockedWith(secret('spoke'))).toEqual([]);
});

it('deletes a release in another cluster before the Kustomization that holds its kubeconfig', () => {
  const [remote, ...rest] = installing('web', [deployment('web')], {
    change: { spec: { kubeConfig: { secretRef: { name: 'spoke' } } } },
  });
  const { writes } = planAcross(
    {
      hub: { objects: applying('shop', [remote, secret('spoke')]) },
      spoke: { objects: rest },
    },
    'hub',
    {
      action: 'decommission',
      target: { kind: 'Kustomization', namespace: 'shop', name: 'shop' },
    },
  );
  expect(writes.filter(write => write.startsWith('delete'))).toEqual([
    'delete hub:HelmRelease/shop/web',
    'delete hub:Kustomization/shop/shop',
  ]);
});

describe('a wait for Git under a Kustomization', () => {
  const [plain, ...rest] = installing('web', [deployment('web')]);
  const sourced = {
    spec: { sourceRef: { kind: 'GitRepository', name: 'repo' } },
  };
  const warningsWith = (ofParent, ofSource) =>
    messagesOf(
      planOf('decommission', plain, [
        applying('apps', [plain], sourced, ofParent),
        gitRepository('repo', ofSource),
        rest,
      ]).plan.warnings.filter(({ code }) => code === 'wait-cannot-end'),
    );

  it.each([
    ['it is suspended', { spec: { suspend: true } }, {}],
    [
      'it is failing: “no such path”',
      notReady('ArtifactFailed', 'no such path'),
      {},
    ],
    ['`repo`, is suspended', {}, { spec: { suspend: true } }],
    ['`repo`, is pinned to `v1`', {}, { spec: { ref: { tag: 'v1' } } }],
    [
      '`repo`, cannot be fetched',
      {},
      notReady('GitOperationFailed', 'refused'),
    ],
  ])('is said not to end while %s', (words, ofParent, ofSource) => {
    expect(warningsWith(ofParent, ofSource)).toContain(words);
  });

  it.each([
    [
      'does not prune, and so only forgets the release',
      { spec: { prune: false } },
    ],
    ['fails only its health checks', notReady('HealthCheckFailed')],
  ])('needs no warning where it %s', (_, ofParent) => {
    expect(warningsWith(ofParent, {})).toBe('');
  });
});

it("frees a claim that the finished pod of a release's pre-delete hook holds", () => {
  const data = claim('data');
  const [plain, record, own] = installing('web', [data], {
    hooks: [
      {
        kind: 'Job',
        name: 'backup',
        events: ['pre-delete'],
        manifest: 'apiVersion: batch/v1',
      },
    ],
    change: ofEntity('shop'),
  });
  const first = planOf(
    'decommission',
    undefined,
    [plain, record, own, volumeOf(data)],
    { entity },
  );
  const hook = job(
    'backup',
    appliedBy(plain),
    annotated({ 'helm.sh/hook': 'pre-delete' }),
    jobComplete,
  );
  const spentWith = (...claimChanges) =>
    recheckAt(first, 'gone HelmRelease/shop/web', [
      changed(plain, deletedAgo(1, 'finalizers.fluxcd.io')),
      record,
      changed(own, ...claimChanges),
      changed(volumeOf(data), {
        spec: { persistentVolumeReclaimPolicy: 'Retain' },
      }),
      hook,
      pod('backup-1', ownedBy(hook), exited(0), { spec: mounting('data') }),
    ]).spentHooks.map(({ ref }) => ref.name);
  expect(spentWith()).toEqual([]);
  expect(spentWith(deletedAgo(1, 'kubernetes.io/pvc-protection'))).toEqual([
    'backup',
  ]);
});
