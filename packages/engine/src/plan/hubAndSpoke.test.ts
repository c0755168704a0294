import { clusterRole } from '../__testUtils__/gitOpsObjects';
import {
  application,
  appliedBy,
  appProject,
  changed,
  claim,
  configMap,
  deletedAgo,
  deployment,
  exited,
  inNamespace,
  job,
  jobComplete,
  kustomization,
  labelled,
  mounting,
  namespace,
  ofEntity,
  ownedBy,
  pod,
  secret,
  statefulSet,
  trackedBy,
  volumeOf,
} from '../__testUtils__/objects';
import {
  consentTo,
  inventoried,
  protect,
  synced,
  teamA,
} from '../__testUtils__/plans';
import { planAcross, SPOKE_URL } from '../__testUtils__/plansAcrossClusters';
import { asSeenFrom } from './asSeenFrom';

const CASCADE = 'resources-finalizer.argocd.argoproj.io';
const entity = {
  ref: 'component:default/shop',
  name: 'shop',
  selection: { id: 'shop' },
};
const ours = ofEntity('shop');
const consent = consentTo('team-a');

const [web, data] = [deployment('web', ours), claim('data', ours)].map(object =>
  trackedBy('shop', object),
);
const applied = synced(web, data).status.resources.map(one => ({
  ...one,
  status: 'Synced',
}));
const root = application('shop', ours, consent, {
  metadata: { finalizers: [CASCADE] },
  spec: {
    destination: { server: `${SPOKE_URL}/` },
    syncPolicy: { automated: { selfHeal: true } },
  },
  status: { resources: applied },
});
const toName = name => ({ spec: { destination: { server: undefined, name } } });
const members = [web, data, volumeOf(data)];
const home = namespace('shop', consent);

function clustersWith({ hub = {}, spoke = {}, ...more } = {}) {
  return {
    hub: { objects: [root, namespace('argocd'), namespace('shop')], ...hub },
    spoke: { objects: [members, home], knownAs: [SPOKE_URL], ...spoke },
    ...more,
  };
}
const decommission = (clusters, askedIn, more = {}) =>
  planAcross(clusters, askedIn, {
    action: 'decommission',
    entity,
    asker: teamA,
    ...more,
  });

describe.each(['hub', 'spoke'])(
  'a decommission asked for on the %s',
  askedIn => {
    it('pauses on the hub, and retains and removes on the spoke', () => {
      const { writes, plan } = decommission(clustersWith(), askedIn);
      expect(writes).toEqual([
        'patch hub:Application/argocd/shop',
        'patch hub:Application/argocd/shop',
        'patch spoke:PersistentVolume/pv-data',
        'patch hub:Application/argocd/shop',
        'delete spoke:Deployment/shop/web',
        'delete spoke:PersistentVolumeClaim/shop/data',
        'patch spoke:PersistentVolume/pv-data',
      ]);
      expect(new Set(plan.steps.map(({ cluster }) => cluster))).toEqual(
        new Set([undefined, askedIn === 'hub' ? 'spoke' : 'hub']),
      );
    });

    it('finds the objects of an entity that names only the Application', () => {
      const selection = { argo: { name: 'shop' } };
      expect(
        decommission(clustersWith(), askedIn, {
          entity: { ...entity, selection },
        }).removes,
      ).toEqual([
        'spoke:Deployment/shop/web',
        'spoke:PersistentVolumeClaim/shop/data',
      ]);
    });

    it.each([
      [
        'spoke',
        { spoke: { objects: [members, namespace('shop')] } },
        'Deployment',
      ],
      [
        'hub',
        { hub: { objects: [changed(root, consentTo('team-b'))] } },
        'Application',
      ],
    ])('needs the consent of the %s itself', (cluster, changes, kind) => {
      const { refusal } = decommission(clustersWith(changes), askedIn);
      expect(refusal).toMatchObject({ code: 'no-consent' });
      expect(refusal.ref.cluster ?? askedIn).toBe(cluster);
      expect([kind, 'PersistentVolumeClaim']).toContain(refusal.ref.kind);
    });

    it('heeds protection on the spoke, and not on the namespace of that name on the hub', () => {
      const shielded = namespace('shop', consent, protect);
      expect(
        decommission(
          clustersWith({ spoke: { objects: [members, shielded] } }),
          askedIn,
        ).blocked,
      ).toEqual(['protected']);
      expect(
        decommission(
          clustersWith({ hub: { objects: [root, shielded] } }),
          askedIn,
        ).blocked,
      ).toEqual([]);
    });

    it('is blocked where the other cluster can only be read, and names it', () => {
      const other = askedIn === 'hub' ? 'spoke' : 'hub';
      const { blocked, said } = decommission(
        clustersWith({ [other]: { whyNoActions: 'Give it a credential.' } }),
        askedIn,
      );
      expect(blocked).toEqual(['remote-members']);
      expect(said).toMatch(
        `cluster \`${other}\`, where it cannot act. Give it`,
      );
    });

    it('is not held up by a third cluster that is down or read-only', () => {
      const clusters = clustersWith({
        dead: { objects: [], isDown: true },
        viewed: { objects: [], whyNoActions: 'No credential.' },
      });
      expect(decommission(clusters, askedIn).blocked).toEqual([]);
    });

    it('is not proved while the hub syncs again', () => {
      const { recheck } = decommission(clustersWith(), askedIn);
      const proofWith = hubRoot =>
        recheck(
          clustersWith({
            hub: { objects: [hubRoot] },
            spoke: { objects: [home] },
          }),
          ({ purpose }) => purpose === 'prove-deleted',
        ).proof.state;
      expect(proofWith(root)).toBe('failed');
      expect(
        proofWith({ ...root, spec: { ...root.spec, syncPolicy: {} } }),
      ).toBe('done');
    });

    it.each(['hub', 'spoke'])(
      'is finalized on the %s, with the namespace of the spoke alone',
      then => {
        const { plan } = decommission(clustersWith(), askedIn);
        const paused = { ...root, spec: { ...root.spec, syncPolicy: {} } };
        const elsewhere = application('other', {
          spec: { destination: { server: 'https://third.test' } },
        });
        const { writes } = planAcross(
          clustersWith({
            hub: { objects: [paused, elsewhere, home] },
            spoke: { objects: [home] },
          }),
          then,
          {
            action: 'finalize',
            entity,
            asker: teamA,
            decommissioned: asSeenFrom(plan, { from: askedIn, to: then }),
          },
        );
        expect(writes).toEqual([
          'delete hub:Application/argocd/shop',
          'delete spoke:Namespace/shop',
        ]);
      },
    );
  },
);

describe('the link to a spoke', () => {
  const named = (name, objects) =>
    clustersWith({
      hub: { objects: [changed(root, toName(name))] },
      spoke: { objects },
    });
  const uncompared = {
    status: { resources: applied.map(one => ({ ...one, status: 'Unknown' })) },
  };

  it('follows the name of the cluster where its objects agree', () => {
    expect(
      decommission(named('spoke', [members, home]), 'hub').blocked,
    ).toEqual([]);
  });

  it.each([
    [
      'a cluster of that name holds none of its objects',
      named('spoke', [home]),
      'add `spoke` to the `knownAs`',
    ],
    [
      'the same is true of an Application that cannot compare with Git',
      clustersWith({
        hub: { objects: [changed(root, toName('spoke'), uncompared)] },
        spoke: { objects: [home] },
      }),
      'add `spoke` to the `knownAs`',
    ],
    [
      'no cluster has that name',
      named('eu-1', [members, home]),
      'add `eu-1` to its `knownAs`',
    ],
    [
      'only objects on the hub itself hint at it',
      { hub: { objects: [changed(root, toName('prod')), members, home] } },
      'seem to be in cluster `hub`: add `prod`',
    ],
    [
      'the spoke is not configured',
      { hub: clustersWith().hub },
      `another cluster, \`${SPOKE_URL}/\``,
    ],
  ])('blocks where %s', (_, clusters, words) => {
    const { blocked, said } = decommission(clusters, 'hub');
    expect(blocked).toContain('remote-members');
    expect(said).toContain(words);
  });

  it('is not proved by a decommission that removed nothing there', () => {
    const decommissioned = { removes: [] };
    expect(
      decommission(named('spoke', [home]), 'hub', { decommissioned }).blocked,
    ).toContain('remote-members');
  });

  it.each(['hub', 'spoke'])(
    "is not taken by another hub's Application of the same name, asked on the %s",
    askedIn => {
      const staging = { objects: [changed(root, toName('staging-eu'))] };
      const { blocked, plan } = decommission(
        clustersWith({ staging }),
        askedIn,
      );
      expect(blocked).toEqual([]);
      expect(plan.steps.map(({ cluster }) => cluster)).not.toContain('staging');
    },
  );

  it('lets the config override a name', () => {
    const clusters = named('spoke', [home]);
    const real = { objects: [members, home], knownAs: ['spoke'] };
    expect(decommission({ ...clusters, real }, 'hub').removes).toContain(
      'real:Deployment/shop/web',
    );
  });

  it('leaves the Application of a sibling spoke alone', () => {
    const sibling = application('shop-us', ours, consent, toName('us'));
    const { writes } = decommission(
      clustersWith({ hub: { objects: [root, sibling] }, us: { objects: [] } }),
      'spoke',
    );
    expect(writes).toContain('patch hub:Application/argocd/shop');
    expect(writes.join()).not.toContain('shop-us');
  });

  it('warns that a change in Git may also reach a sibling spoke, whose volumes it has not retained', () => {
    const [eu, us] = [root, application('shop-us', ours, toName('us'))].map(
      one => trackedBy('apps', one),
    );
    const warningsOf = (...children) =>
      decommission(
        clustersWith({
          hub: { objects: [application('apps', synced(children)), children] },
          us: { objects: [] },
        }),
        'spoke',
      ).plan.warnings.map(({ code }) => code);
    expect(warningsOf(eu, us)).toContain('parent-serves-other-clusters');
    expect(warningsOf(eu)).toEqual(
      warningsOf(eu, us).filter(one => one !== 'parent-serves-other-clusters'),
    );
  });

  it('warns likewise where a second shared parent puts the same objects on another spoke', () => {
    const shared = changed(root, ofEntity('platform'));
    const warningsWith = (...resources) =>
      decommission(
        clustersWith({
          hub: {
            objects: [
              shared,
              application('us', toName('us'), synced(resources)),
            ],
          },
          us: { objects: [] },
        }),
        'spoke',
      ).plan.warnings.map(({ code }) => code);
    expect(warningsWith(data)).toContain('parent-serves-other-clusters');
    expect(warningsWith(claim('other'))).not.toContain(
      'parent-serves-other-clusters',
    );
  });

  const role = trackedBy('shop', clusterRole('shop'));

  it('still takes a cluster-scoped member once a parent has pruned the Application alone', () => {
    const child = trackedBy(
      'apps',
      changed(root, synced(web, role), { metadata: { finalizers: [] } }),
    );
    const { recheck } = decommission(
      clustersWith({
        hub: { objects: [application('apps', synced(child)), child] },
        spoke: { objects: [web, role, home] },
      }),
      'hub',
    );
    const refusedWith = (...objects) =>
      recheck(
        clustersWith({
          hub: { objects: [application('apps')] },
          spoke: { objects },
        }),
        ({ verb }) => verb === 'delete',
      ).refusal?.ref.kind;
    expect(refusedWith(web, role, home)).toBeUndefined();
    expect(refusedWith(web, role, namespace('shop'))).toBe('Deployment');
    expect(refusedWith(web, changed(role, consentTo('team-b')), home)).toBe(
      'ClusterRole',
    );
  });

  it('takes a cluster-scoped member on the consent of its Application', () => {
    const { removes, blocked } = decommission(
      clustersWith({
        hub: { objects: [changed(root, synced(web, data, role))] },
        spoke: { objects: [members, role, home] },
      }),
      'hub',
    );
    expect(blocked).toEqual([]);
    expect(removes).toContain('spoke:ClusterRole/shop');
  });
});

describe('a manager that is not in view', () => {
  const alone = (...objects) => ({ spoke: { objects: [home, objects] } });
  const controller = statefulSet(
    'argocd-application-controller',
    inNamespace('argocd'),
  );
  const byLabel = key => deployment('web', ours, labelled({ [key]: 'shop' }));
  const writtenBy = manager => ({ metadata: { managedFields: [{ manager }] } });
  const layer = kustomization('shop', inNamespace('tenants'));

  it.each([
    ['a tracking id', [web]],
    ['a tracking id, beside a project', [web, appProject('default')]],
    ["Argo CD's own label", [byLabel('argocd.argoproj.io/instance')]],
    [
      'the common label, written by Argo CD',
      [
        changed(
          byLabel('app.kubernetes.io/instance'),
          writtenBy('argocd-controller'),
        ),
      ],
    ],
    ["Flux's labels", [deployment('web', ours, appliedBy(layer))]],
  ])('blocks a decommission of an object with %s', (_, objects) => {
    const { blocked, said } = decommission(alone(objects), 'spoke');
    expect(blocked).toEqual(['remote-members']);
    expect(said).toMatch('`reconciliationHealth.actions.clusters`');
  });

  it('is not assumed from the common label alone, but is looked for', () => {
    const plain = changed(
      byLabel('app.kubernetes.io/instance'),
      writtenBy('kubectl'),
    );
    expect(decommission(alone(plain), 'spoke').blocked).toEqual([]);
    const shared = changed(root, ofEntity('platform'), synced(plain));
    const { plan } = decommission(
      clustersWith({
        hub: { objects: [shared] },
        spoke: { objects: [home, plain] },
      }),
      'spoke',
    );
    expect(plan.steps.find(({ phase }) => phase === 'git')).toMatchObject({
      cluster: 'hub',
    });
    const readOnly = { objects: [shared], whyNoActions: 'No credential.' };
    expect(
      decommission(
        clustersWith({ hub: readOnly, spoke: { objects: [home, plain] } }),
        'spoke',
      ).blocked,
    ).toEqual(['remote-members']);
  });

  it('is not assumed for an Application just because Argo CD writes its status', () => {
    const own = application(
      'shop',
      ours,
      consent,
      labelled({ 'app.kubernetes.io/instance': 'apps' }),
    );
    const effectsWith = manager =>
      decommission(
        alone(changed(own, writtenBy(manager))),
        'spoke',
      ).plan.unknownEffects.map(({ name }) => name);
    expect(effectsWith('argocd-application-controller')).toEqual([]);
    expect(effectsWith('argocd-controller')).toEqual([
      'missing Application/apps',
    ]);
  });

  it('has to be acknowledged where the tool runs here, so that orphans can go', () => {
    const { blocked, plan } = decommission(
      alone(web, appProject('default'), controller),
      'spoke',
    );
    expect(blocked).toEqual([]);
    expect(plan.unknownEffects.map(({ name }) => name)).toEqual([
      'missing Application/shop',
    ]);
  });

  it.each([
    [
      "Argo CD's own label on what is no workload",
      configMap(
        'settings',
        ours,
        labelled({ 'argocd.argoproj.io/instance': 'shop' }),
      ),
    ],
    [
      'the common label',
      changed(
        byLabel('app.kubernetes.io/instance'),
        writtenBy('argocd-controller'),
      ),
    ],
  ])('is acknowledged likewise for an orphan with %s', (_, orphan) => {
    const { blocked, plan } = decommission(
      alone(orphan, appProject('default'), controller),
      'spoke',
    );
    expect(blocked).toEqual([]);
    expect(plan.unknownEffects.map(({ name }) => name)).toEqual([
      'missing Application/shop',
    ]);
  });

  it('does not stop an operation on orphans when another cluster goes down', () => {
    const orphans = alone(web, appProject('default'), controller);
    const { recheck } = decommission(
      { ...orphans, other: { objects: [] } },
      'spoke',
    );
    expect(
      recheck(
        { ...orphans, other: { objects: [], isDown: true } },
        ({ verb }) => verb === 'delete',
      ).blockers,
    ).toEqual([]);
  });

  it('may be in a cluster that is down', () => {
    const { said } = decommission(
      {
        ...alone(web, appProject('default'), controller),
        hub: { objects: [], isDown: true },
      },
      'spoke',
    );
    expect(said).toMatch('It may be in cluster `hub`, which could not be read');
  });

  it('is pointed out where it only lacks a link', () => {
    const { said } = decommission(
      clustersWith({ hub: { objects: [changed(root, toName('eu-1'))] } }),
      'spoke',
    );
    expect(said).toMatch(/add `eu-1` to .*`knownAs`/);
  });

  it("keeps the destination of another team's Application to itself", () => {
    const theirs = application('shop', toName('eu-1'), consentTo('team-b'));
    const { said } = decommission(
      clustersWith({ hub: { objects: [theirs] } }),
      'spoke',
    );
    expect(said).toMatch('`knownAs`');
    expect(said).not.toMatch('eu-1');
  });

  describe('whose cascade a held claim halts', () => {
    const held = changed(data, deletedAgo(9, 'kubernetes.io/pvc-protection'));
    const later = trackedBy('shop', claim('logs'));
    const train = job('train', jobComplete);
    const objects = [
      home,
      [held, volumeOf(held), later, volumeOf(later), train],
      pod('train-1', ownedBy(train), exited(0), { spec: mounting('data') }),
    ];
    const release = clusters =>
      planAcross(clusters, 'spoke', {
        action: 'release-claim',
        target: { kind: held.kind, namespace: 'shop', name: 'data' },
      });

    it('blocks freeing that claim', () => {
      expect(release({ spoke: { objects } }).blocked).toEqual([
        'remote-members',
      ]);
    });

    it('is no Flux object that has gone from here, though another cluster is down', () => {
      const left = claim(
        'data',
        appliedBy(kustomization('gone')),
        deletedAgo(9, 'kubernetes.io/pvc-protection'),
      );
      const [, , holder] = objects;
      const spoke = {
        objects: [home, left, volumeOf(left), train, holder, layer],
      };
      const other = { objects: [], isDown: true };
      expect(release({ spoke, other }).blocked).toEqual([]);
    });

    it('has the rest of its volumes retained first, once it is in view', () => {
      const deleting = changed(
        root,
        deletedAgo(9, CASCADE),
        synced(held, later),
      );
      const { writes } = release(
        clustersWith({ hub: { objects: [deleting] }, spoke: { objects } }),
      );
      expect(writes.slice(0, 3)).toEqual([
        'patch spoke:PersistentVolume/pv-data',
        'patch spoke:PersistentVolume/pv-logs',
        'delete spoke:Pod/shop/train-1',
      ]);
    });
  });
});

describe('a Flux object with a kubeconfig', () => {
  it.each(['spoke', 'spoke-kubeconfig'])(
    'is linked by a Secret named %s',
    name => {
      const layer = kustomization(
        'shop',
        ours,
        consent,
        inNamespace('tenants'),
        {
          spec: { kubeConfig: { secretRef: { name } } },
        },
      );
      const worker = deployment('worker', appliedBy(layer));
      const { writes, removes } = decommission(
        clustersWith({
          hub: {
            objects: [
              changed(layer, inventoried(worker)),
              secret(name, inNamespace('tenants')),
            ],
          },
          spoke: { objects: [worker, home] },
        }),
        'hub',
      );
      expect(writes).toContain('delete hub:Kustomization/tenants/shop');
      expect(removes).toContain('spoke:Deployment/shop/worker');
    },
  );
});

it('gives one reason where a spoke has no credential, and little can be read there', () => {
  const spoke = { isDown: true, whyNoActions: 'No credential.' };
  expect(decommission(clustersWith({ spoke }), 'hub').blocked).toEqual([
    'remote-members',
  ]);
});
