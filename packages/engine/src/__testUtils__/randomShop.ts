import fc from 'fast-check';
import {
  annotated,
  application,
  appliedBy,
  appProject,
  changed,
  claim,
  configMap,
  cronJob,
  deletedAgo,
  deployment,
  exited,
  job,
  jobComplete,
  kustomization,
  mounting,
  namespace,
  ofEntity,
  ownedBy,
  pod,
  storageClass,
  trackedBy,
  volume,
  volumeOf,
} from './objects';
import { fullRecord, installedBy } from './plainReleases';
import {
  consentTo,
  deadEndRelease,
  helmRecord,
  inventoried,
  protect,
  synced,
} from './plans';

const CASCADE = 'resources-finalizer.argocd.argoproj.io';
const PROVISIONER = 'disks.example.test';
const ofTeamA = consentTo('group:default/team-a');
const ofTeamB = consentTo('group:default/team-b');
const ofShop = ofEntity('shop');

export const shopShape = (...roots: string[]) =>
  fc.record({
    root: fc.constantFrom(...roots),
    hasParent: fc.boolean(),
    ownsNamespace: fc.boolean(),
    hasTeardown: fc.boolean(),
    hasCronJob: fc.boolean(),
    sharesClaim: fc.boolean(),
    jobClaim: fc.constantFrom('mounted', 'owned', 'held'),
    isReserved: fc.boolean(),
  });

export const everyRoot = [
  'plain',
  'application',
  'kustomization',
  'release',
  'helm',
];

function workload(name, claimName, ...changes) {
  const spec = mounting(claimName);
  const owner = deployment(name, { spec: { template: { spec } } }, ...changes);
  return [owner, pod(`${name}-pod`, ownedBy(owner), { spec })];
}

function finishedJob(use: string) {
  const spec = mounting('scratch');
  const train = job(
    'train',
    ofShop,
    { spec: { template: { spec } } },
    jobComplete,
  );
  const uses = {
    mounted: {},
    owned: ownedBy(train),
    held: deletedAgo(5, 'kubernetes.io/pvc-protection'),
  };
  const scratch = claim('scratch', ofShop, uses[use]);
  return [
    train,
    pod('train-pod', ownedBy(train), { spec }, exited(0)),
    scratch,
    volumeOf(scratch),
  ];
}

function retainedVolume(isReserved: boolean) {
  return volume(
    'pv-old',
    annotated({
      'pv.kubernetes.io/provisioned-by': PROVISIONER,
      'reconciliation-health/retained-from': 'shop/old',
      'reconciliation-health/retained-holder-uid': 'old-claim',
      'reconciliation-health/retained-for': 'group:default/team-a',
    }),
    {
      spec: {
        persistentVolumeReclaimPolicy: 'Retain',
        claimRef: {
          namespace: 'shop',
          name: 'old',
          uid: isReserved ? undefined : 'old-claim',
        },
      },
      status: { phase: isReserved ? 'Available' : 'Released' },
    },
  );
}

/** The root, and then its members as it marks them. */
function underRoot(kind: string, members) {
  if (kind === 'helm')
    return [
      fullRecord('shop', 1, 'pending-install', members),
      ...members.map(member =>
        changed(
          member,
          installedBy('shop'),
          member.kind === 'Deployment' ? ofShop : {},
        ),
      ),
    ];
  if (kind === 'application') {
    const spec = {
      project: 'shop',
      syncPolicy: { automated: { selfHeal: true } },
    };
    return [
      application(
        'shop',
        ofShop,
        ofTeamA,
        { metadata: { finalizers: [CASCADE] }, spec },
        synced(members),
      ),
      ...members.map(member => trackedBy('shop', member)),
      appProject('shop', ofTeamA),
    ];
  }
  const root =
    kind === 'release'
      ? deadEndRelease('shop', ofShop)
      : kustomization('shop', ofShop, inventoried(members));
  return [
    root,
    ...members.map(member => changed(member, appliedBy(root))),
    ...(kind === 'release' ? [helmRecord(root, members)] : []),
  ];
}

/** The parent does not prune, so the root outlives its removal from Git. */
function underParent([root, ...rest]) {
  if (root.kind === 'Application')
    return [
      application(
        'fleet',
        { spec: { destination: { namespace: 'argocd' } } },
        synced(root),
      ),
      trackedBy('fleet', root),
      ...rest,
    ];
  const parent = kustomization(
    'fleet',
    ofTeamA,
    { metadata: { namespace: 'flux-system' }, spec: { prune: false } },
    inventoried(root),
  );
  return [parent, changed(root, appliedBy(parent)), ...rest];
}

/** Team-a's component `shop`, with something for each action to act on. */
export function shopOf(shape) {
  const claims = [claim('data'), claim('extra')];
  const [web, webPod] = workload('web', 'data');
  const home = namespace('shop', ofTeamA);
  const ownsNamespace =
    shape.ownsNamespace &&
    ['application', 'kustomization'].includes(shape.root);
  const members = [
    ...claims,
    web,
    configMap('settings'),
    ...(ownsNamespace ? [home] : []),
    ...(shape.hasCronJob ? [cronJob('report')] : []),
    ...(shape.hasTeardown
      ? [
          cronJob(
            'teardown',
            annotated({ 'reconciliation-health/teardown': 'true' }),
            { spec: { suspend: true } },
          ),
        ]
      : []),
  ];
  const placed =
    shape.root === 'plain'
      ? members.map(member => changed(member, ofShop))
      : underRoot(shape.root, members);
  return [
    ...(shape.hasParent && !['plain', 'helm'].includes(shape.root)
      ? underParent(placed as any)
      : placed),
    webPod,
    ...claims.map(one => volumeOf(one)),
    ...(ownsNamespace ? [] : [home]),
    ...(shape.sharesClaim && shape.root !== 'release'
      ? workload('neighbour', 'extra')
      : []),
    ...finishedJob(shape.jobClaim),
    retainedVolume(shape.isReserved),
    storageClass('standard', { provisioner: PROVISIONER }),
  ];
}

const edit = change => object => [changed(object, change)];
const ofKind =
  (...kinds: string[]) =>
  object =>
    kinds.includes(object.kind);
const hasNoOwner = object =>
  !object.metadata.ownerReferences && object.kind !== 'Secret';
const isMember = ofKind(
  'PersistentVolumeClaim',
  'ConfigMap',
  'Deployment',
  'CronJob',
);
const isRetained = object =>
  object.spec?.persistentVolumeReclaimPolicy === 'Retain' &&
  object.status.phase !== 'Bound';

/** What can happen to a cluster after a plan is confirmed: which objects it can befall, and what takes the place of one. */
export const upsets: Record<
  string,
  [befalls: (object) => boolean, outcome: (object) => object[]]
> = {
  protect: [() => true, edit(protect)],
  'withdraw consent': [() => true, edit(ofTeamB)],
  'Delete=false': [
    isMember,
    edit(annotated({ 'argocd.argoproj.io/sync-options': 'Delete=false' })),
  ],
  'prune: disabled': [
    isMember,
    edit(annotated({ 'kustomize.toolkit.fluxcd.io/prune': 'disabled' })),
  ],
  'a neighbour mounts it': [
    // No pod is scheduled on a claim that is being deleted.
    one =>
      one.kind === 'PersistentVolumeClaim' && !one.metadata.deletionTimestamp,
    one => [one, ...workload('newcomer', one.metadata.name)],
  ],
  relabel: [hasNoOwner, edit(ofEntity('other'))],
  replace: [hasNoOwner, edit({ metadata: { uid: 'replacement' } })],
  "replace with another team's": [
    ofKind('Namespace'),
    edit(changed(ofTeamB, { metadata: { uid: 'replacement' } })),
  ],
  'a new Application targets it': [
    ofKind('Namespace', 'AppProject'),
    one => [
      one,
      application('newcomer', ofTeamB, { spec: { project: 'shop' } }),
    ],
  ],
  'a stranger moves in': [
    ofKind('Namespace'),
    one => [one, configMap('stranger')],
  ],
  suspend: [
    ofKind('HelmRelease', 'Kustomization'),
    edit({ spec: { suspend: true } }),
  ],
  'a pod runs again': [
    object => object.kind === 'Pod' && object.status.phase === 'Succeeded',
    edit({ status: pod('any').status }),
  ],
  'a Job runs again': [
    ofKind('Job'),
    edit({ status: { active: 1, succeeded: 0, conditions: [] } }),
  ],
  'a release recovers': [
    ofKind('HelmRelease'),
    edit({ status: { conditions: [{ type: 'Ready', status: 'True' }] } }),
  ],
  'a claim takes it': [
    isRetained,
    one => {
      const taker = claim('taker', { spec: { volumeName: one.metadata.name } });
      return [
        taker,
        changed(one, {
          spec: { claimRef: volumeOf(taker).spec.claimRef },
          status: { phase: 'Bound' },
        }),
      ];
    },
  ],
  vanish: [hasNoOwner, () => []],
};
