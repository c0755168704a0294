import fc from 'fast-check';
import {
  application,
  claim,
  deployment,
  helmRelease,
  job,
  kustomization,
  newCluster,
  ofShop,
  ofTeamA,
  protect,
  statefulSet,
  teardown,
} from '../../__testUtils__/memoryCluster/manifests';
import type { MemoryCluster } from '../../__testUtils__/memoryCluster/MemoryCluster';
import {
  annotated,
  inNamespace,
  keyOf,
  manifest,
  merge,
  ownedBy,
} from '../../__testUtils__/memoryCluster/objects';
import { letPass } from '../../__testUtils__/memoryCluster/virtualTime';
import { seenByFlux, upgradedRelease } from './scenarios';

const oneOf = fc.constantFrom;
const remediation = fc.record({
  retries: fc.nat(2),
  strategy: oneOf('rollback', 'uninstall'),
});

export const clusterShape = fc.record({
  root: oneOf(
    'release',
    'release',
    'release',
    'kustomization',
    'application',
    'deleting application',
    'plain',
  ),
  hasParent: fc.boolean(),
  whenSetIsDeleted: oneOf(undefined, 'Retain', 'Delete'),
  templatesNamespace: fc.boolean(),
  keepsExtra: fc.boolean(),
  hasTeardown: fc.boolean(),
  finishedJob: oneOf(
    undefined,
    'mounts a claim',
    'owns its claim',
    'holds a deleted claim',
    'holds up a database',
  ),
  release: fc.record({
    past: oneOf(
      'dead end',
      'dead end',
      'rolled back',
      'failed upgrade',
      'failed install',
    ),
    hook: fc.option(
      fc.record({
        kind: oneOf('Job', 'ConfigMap', 'PersistentVolumeClaim'),
        events: oneOf(
          'pre-install,pre-upgrade',
          'pre-install,pre-delete',
          'pre-install,post-delete',
        ),
      }),
    ),
    upgrade: remediation,
    installRetries: fc.nat(1),
    /** What the next revision does, which no read can tell. */
    drops: fc.subarray(['data', 'extra', 'db', 'vault', 'settings']),
    forgetsKeep: fc.boolean(),
    failures: fc.nat(3),
    /** What has left the parent's Git without Flux having noticed. */
    leftGit: fc.subarray(['sibling-data', 'sibling', 'sibling-settings'], {
      minLength: 2,
    }),
  }),
  /** Which object is protected, counted round. */
  protects: fc.option(fc.nat(30), { freq: 2 }),
});

type Shape = typeof clusterShape extends fc.Arbitrary<infer T> ? T : never;

function membersOf(
  shape: Shape,
  drops: string[] = [],
  keepsExtra = shape.keepsExtra,
) {
  const members = [
    ...(shape.templatesNamespace
      ? [
          manifest('Namespace', 'vault', ofTeamA),
          claim('vault', inNamespace('vault')),
        ]
      : []),
    claim('data'),
    claim(
      'extra',
      keepsExtra ? annotated({ 'helm.sh/resource-policy': 'keep' }) : {},
    ),
    manifest('ConfigMap', 'settings'),
    deployment('web', drops.includes('data') ? [] : ['data']),
    ...(shape.whenSetIsDeleted
      ? [statefulSet('db', shape.whenSetIsDeleted)]
      : []),
    ...(shape.hasTeardown ? [teardown('teardown', ['data'])] : []),
  ];
  return members.filter(({ metadata }) => !drops.includes(metadata.name));
}

function hookOf({ kind, events }) {
  const mark = annotated({ 'helm.sh/hook': events });
  if (kind === 'Job') return job('hook', [], mark);
  return kind === 'ConfigMap'
    ? manifest(kind, 'hook', mark)
    : claim('hook', mark);
}

function addRelease(cluster: MemoryCluster, shape: Shape) {
  const {
    past,
    hook,
    upgrade,
    installRetries,
    drops,
    forgetsKeep,
    failures,
    leftGit,
  } = shape.release;
  const hooks = hook ? [hookOf(hook)] : [];
  const chart = (failing: number) => ({
    objects: membersOf(shape),
    hooks,
    failures: failing,
  });
  const siblings = [
    claim('sibling-data'),
    manifest('ConfigMap', 'sibling-settings'),
    helmRelease('sibling'),
  ];
  cluster.charts.sibling = { objects: [claim('sibling-disk')] };
  const options = {
    parent: shape.hasParent ? 'fleet' : '',
    siblings,
    remediation: { retries: past === 'failed upgrade' ? 0 : 1 },
  };
  const charts = {
    'dead end': [chart(1), chart(1)],
    'rolled back': [chart(0), chart(2)],
    'failed upgrade': [chart(0), chart(1)],
    'failed install': [chart(1)],
  }[past];
  const release = upgradedRelease(cluster, options, ...charts);

  const remedies = {
    spec: {
      upgrade: { remediation: upgrade },
      install: { remediation: { retries: installRetries } },
    },
  };
  seenByFlux(cluster, cluster.update(release, remedies));
  cluster.charts.shop = {
    objects: membersOf(shape, drops, shape.keepsExtra && !forgetsKeep),
    hooks,
    failures,
  };
  if (hook && hook.kind !== 'PersistentVolumeClaim')
    cluster.create(claim('of-hook', ownedBy(cluster.get(keyOf(hooks[0])))));
  if (!shape.hasParent) return;
  const { fleet } = cluster.git;
  merge(fleet.manifests[0], remedies);
  fleet.unfetched = fleet.manifests.filter(
    ({ metadata }) => !leftGit.includes(metadata.name),
  );
}

function addRoot(cluster: MemoryCluster, shape: Shape) {
  if (shape.root === 'release') {
    addRelease(cluster, shape);
  } else if (shape.root === 'plain') {
    for (const member of membersOf(shape)) cluster.create(member, ofShop);
  } else {
    const build = shape.root === 'kustomization' ? kustomization : application;
    const root = build('shop', ofShop, ofTeamA);
    cluster.commit('shop', membersOf(shape));
    cluster.commit('fleet', [root]);
    cluster.create(
      shape.hasParent && shape.root !== 'deleting application'
        ? build('fleet')
        : root,
    );
  }
}

function addFinishedJob(cluster: MemoryCluster, use: Shape['finishedJob']) {
  const mounted =
    { 'mounts a claim': 'data', 'holds up a database': 'first' }[use!] ??
    'scratch';
  const train = cluster.create(job('train', [mounted], ofShop));
  if (use === 'holds up a database') {
    const database = cluster.create(manifest('Database', 'orders', ofShop));
    for (const name of ['first', 'second'])
      cluster.create(claim(name, ownedBy(database)));
  } else if (mounted === 'scratch') {
    cluster.create(
      claim('scratch', ofShop, use === 'owns its claim' ? ownedBy(train) : {}),
    );
  }
  letPass(cluster);
  const deleted = {
    'holds up a database': 'Database/shop/orders',
    'holds a deleted claim': 'PersistentVolumeClaim/shop/scratch',
  }[use!];
  if (deleted) cluster.delete(cluster.get(deleted));
}

/** A cluster at rest: left alone, it would lose nothing more. */
export function clusterOf(shape: Shape): MemoryCluster {
  const cluster = newCluster();
  addRoot(cluster, shape);
  if (shape.finishedJob) addFinishedJob(cluster, shape.finishedJob);
  letPass(cluster);
  if (shape.root === 'deleting application') {
    // The first wave halts at a claim that a finished pod holds.
    cluster.update(
      cluster.get('PersistentVolumeClaim/shop/data'),
      annotated({ 'argocd.argoproj.io/sync-wave': '1' }),
    );
    cluster.update(
      cluster.get('Deployment/shop/web'),
      annotated({ 'argocd.argoproj.io/sync-wave': '1' }),
    );
    cluster.create(job('backup', ['data'], ofShop));
    letPass(cluster);
    cluster.delete(cluster.get('Application/argocd/shop'));
    letPass(cluster);
  }
  const candidates = cluster
    .list()
    .filter(
      ({ kind, metadata }) =>
        [
          'PersistentVolumeClaim',
          'ConfigMap',
          'StatefulSet',
          'HelmRelease',
          'Database',
        ].includes(kind) || metadata.name === 'vault',
    );
  if (shape.protects !== null)
    cluster.update(candidates[shape.protects % candidates.length], protect);
  return cluster;
}
