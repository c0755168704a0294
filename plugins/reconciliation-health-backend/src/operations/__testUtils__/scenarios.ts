import type { Operation } from 'backstage-plugin-reconciliation-health-common';
import type { Action } from 'reconciliation-health-engine';
import { storeRevision } from '../../__testUtils__/memoryCluster/controllers/helmStorage';
import {
  application,
  autoscaler,
  claim,
  cronJob,
  deployment,
  helmRelease,
  job,
  kustomization,
  ofShop,
  ofTeamA,
  statefulSet,
  teardown,
} from '../../__testUtils__/memoryCluster/manifests';
import type { MemoryCluster } from '../../__testUtils__/memoryCluster/MemoryCluster';
import {
  annotated,
  inNamespace,
  manifest,
  ownedBy,
} from '../../__testUtils__/memoryCluster/objects';
import { letPass } from '../../__testUtils__/memoryCluster/virtualTime';
import type { MemoryBackend } from './MemoryBackend';

export interface Scenario {
  name: string;
  /** Builds the incident, and gives the target, if the action has one. */
  arrange(cluster: MemoryCluster, backend: MemoryBackend): any;
  options?: object;
  /** The chart's values that it needs besides the action's own. */
  grants?: string[];
  meanwhile?(operation: Operation, cluster: MemoryCluster): void;
  /** Objects that have to exist however the run ends. */
  recreates?: string[];
  /** Fields of the target that the action is there to change, and that a run which stops later leaves so. */
  changes?: RegExp;
  /** What a run that stops does not take back, and has to report. */
  staysIfStopped?: RegExp;
  /** What holds after a success, by object. An object is `new` if it has another UID than before. */
  goal: Record<string, 'gone' | 'new' | 'same'>;
  /** And of the data that was there before: `bound`, `reserved`, `released` or `destroyed`. */
  data: string[];
  isReached?(cluster: MemoryCluster): boolean;
}

const DATA = 'PersistentVolumeClaim/shop/data';
const WEB = 'Deployment/shop/web';
const RELEASE = 'HelmRelease/shop/shop';
const APPLICATION = 'Application/argocd/shop';
const recordOf = (version: number) =>
  `Secret/shop/sh.helm.release.v1.shop.v${version}`;

const web = [claim('data'), deployment('web', ['data'])];
const PASSWORD = 'Secret/shop/password';
const password = manifest('Secret', 'password', {
  data: { password: btoa('first') },
});
const isReady = (cluster: MemoryCluster) =>
  cluster.get(RELEASE).status.conditions[0].status === 'True';

function create(cluster: MemoryCluster, ...manifests) {
  const created = manifests.map(source => cluster.create(source));
  letPass(cluster);
  return created;
}

/** Installs the release, through a Kustomization if `parent` names one, and upgrades it to each further chart. */
export function upgradedRelease(
  cluster: MemoryCluster,
  { parent = '', remediation, siblings = [] as object[] },
  ...charts
) {
  for (const [revision, chart] of charts.entries()) {
    const release = helmRelease('shop', ofShop, {
      spec: { values: { revision }, upgrade: { remediation } },
    });
    cluster.charts.shop = chart;
    if (parent) cluster.commit(parent, [release, ...siblings]);
    cluster.apply(parent ? kustomization(parent, ofTeamA) : release);
    letPass(cluster, 1000);
  }
  return cluster.get(RELEASE);
}

/** The install failed, and so did the upgrade after it, which has nothing to roll back to. */
function deadEnd(cluster: MemoryCluster, parent?: string) {
  const failing = () => ({ objects: web, failures: 1 });
  return upgradedRelease(
    cluster,
    { parent, remediation: { retries: 1 } },
    failing(),
    failing(),
  );
}

/** A release of plain Helm with a revision in each of these states, an hour ago. */
function plainRelease(cluster: MemoryCluster, ...statuses: string[]) {
  const marks = annotated({
    'meta.helm.sh/release-name': 'shop',
    'meta.helm.sh/release-namespace': 'shop',
  });
  const objects = [
    claim('data', marks),
    deployment('web', ['data'], marks, ofShop),
    deployment('cache', [], marks),
  ];
  const release = { metadata: { namespace: 'shop', name: 'shop' } };
  for (const status of statuses)
    storeRevision(cluster, release, { objects }, status);
  create(cluster, ...objects);
  letPass(cluster, 3600);
  return cluster.get(WEB);
}

function argoApp(cluster: MemoryCluster, members, { parent = false } = {}) {
  const root = application('shop', ofShop, ofTeamA, {
    spec: { project: 'shop' },
  });
  cluster.commit('shop', members);
  cluster.commit('fleet', [root]);
  create(
    cluster,
    manifest('AppProject', 'shop', inNamespace('argocd'), ofTeamA),
    parent ? application('fleet') : root,
  );
}

export function leaveGitWhenAsked(
  { steps }: Operation,
  cluster: MemoryCluster,
) {
  const isAsked = steps.some(
    ({ phase, state }) => phase === 'git' && state === 'running',
  );
  const { manifests = [] } = cluster.git.fleet ?? {};
  const others = manifests.filter(({ metadata }) => metadata.name !== 'shop');
  if (isAsked && others.length < manifests.length)
    cluster.commit('fleet', others);
}

async function carryOut(backend: MemoryBackend, action: Action) {
  await backend.confirm(await backend.plan(action));
  expect(await backend.run()).toMatchObject({ state: 'succeeded' });
}

async function decommissioned(cluster: MemoryCluster, backend: MemoryBackend) {
  argoApp(cluster, [...web, password]);
  await carryOut(backend, 'decommission');
}

const SET = 'StatefulSet/shop/db';
const DB_POD = 'Pod/shop/db-0';
const withImage = (tag: string) => ({
  spec: {
    template: {
      spec: {
        containers: [{ name: 'main', image: `registry.test/app:${tag}` }],
      },
    },
  },
});
const database = (...changes) =>
  statefulSet('db', 'Delete', ofShop, ...changes);
const runsImage = (tag: string) => (cluster: MemoryCluster) => {
  const { spec, status } = cluster.get(DB_POD);
  return (
    status.phase === 'Running' && spec.containers[0].image.endsWith(`:${tag}`)
  );
};

/** A Kustomization with a claim, which the next commit drops. */
function aboutToPrune(cluster: MemoryCluster, ...changes) {
  cluster.commit('shop', web);
  const [root] = create(cluster, kustomization('shop', ofShop, ofTeamA));
  cluster.git.shop.unfetched = [deployment('web', [])];
  return cluster.update(root, ...changes);
}

export const scenarios: Record<Action, Scenario[]> = {
  'purge-job': [
    {
      name: 'a Job that owns its claim',
      arrange(cluster) {
        const train = cluster.create(job('train', ['data'], ofShop));
        create(cluster, claim('data', ownedBy(train)));
        return train;
      },
      goal: { 'Job/shop/train': 'gone', [DATA]: 'gone' },
      data: ['reserved'],
      isReached: cluster => cluster.list('Pod').length === 0,
    },
  ],
  'rerun-job': [
    {
      name: 'a finished Job',
      arrange: cluster =>
        create(cluster, job('train', ['data'], ofShop), claim('data'))[0],
      recreates: ['Job/shop/train'],
      goal: { 'Job/shop/train': 'new', [DATA]: 'same' },
      data: ['bound'],
      isReached: cluster =>
        cluster.get('Job/shop/train').status.succeeded === 1,
    },
    {
      name: 'a Job with a TTL',
      arrange: cluster =>
        create(
          cluster,
          job('train', ['data'], ofShop, {
            spec: { ttlSecondsAfterFinished: 3600 },
          }),
          claim('data'),
        )[0],
      recreates: ['Job/shop/train'],
      goal: { 'Job/shop/train': 'new' },
      data: ['bound'],
      isReached: cluster =>
        cluster.get('Job/shop/train').spec.ttlSecondsAfterFinished === 3600,
    },
  ],
  'release-claim': [
    {
      name: "a claim that halts Argo CD's cascade",
      arrange(cluster) {
        argoApp(cluster, web);
        create(cluster, job('train', ['data'], ofShop));
        cluster.delete(cluster.get(APPLICATION));
        letPass(cluster);
        return cluster.get(DATA);
      },
      goal: { [DATA]: 'gone', [APPLICATION]: 'gone', 'Job/shop/train': 'same' },
      data: ['reserved'],
    },
  ],
  'retry-release': [
    {
      name: 'after a rollback',
      arrange: cluster =>
        upgradedRelease(
          cluster,
          { remediation: { retries: 1 } },
          { objects: web },
          { objects: web, failures: 2 },
        ),
      goal: { [RELEASE]: 'same', [DATA]: 'same' },
      data: ['bound'],
      isReached: isReady,
    },
    {
      name: 'with an attempt that is remediated by uninstalling',
      arrange(cluster) {
        const release = upgradedRelease(
          cluster,
          { remediation: { retries: 0 } },
          { objects: web },
          { objects: web, failures: 2 },
        );
        // The controller takes the new strategy as seen, so that the retry is what sets it off.
        cluster.update(release, {
          spec: {
            upgrade: { remediation: { retries: 1, strategy: 'uninstall' } },
          },
        });
        return seenByFlux(cluster, release);
      },
      goal: { [RELEASE]: 'same', [DATA]: 'new' },
      data: ['bound'],
      isReached: isReady,
    },
  ],
  'uninstall-release': [
    {
      name: 'without a parent',
      arrange: cluster => deadEnd(cluster),
      recreates: [RELEASE],
      goal: { [RELEASE]: 'new', [DATA]: 'new', [WEB]: 'new' },
      data: ['bound'],
      isReached: isReady,
    },
    {
      name: 'under a Kustomization',
      arrange: cluster => deadEnd(cluster, 'fleet'),
      recreates: [RELEASE],
      goal: { [RELEASE]: 'new', [DATA]: 'new', [WEB]: 'new' },
      data: ['bound'],
      isReached: isReady,
    },
  ],
  'unlock-release': [
    {
      name: 'an interrupted upgrade',
      arrange: cluster => plainRelease(cluster, 'deployed', 'pending-upgrade'),
      goal: { [WEB]: 'same', [recordOf(1)]: 'same', [recordOf(2)]: 'same' },
      data: ['bound'],
      isReached: cluster =>
        cluster.get(recordOf(2)).metadata.labels.status === 'failed',
    },
  ],
  decommission: [
    {
      name: 'a plain Helm release',
      arrange(cluster) {
        plainRelease(cluster, 'superseded', 'deployed', 'failed');
      },
      goal: {
        [WEB]: 'gone',
        [DATA]: 'gone',
        'Deployment/shop/cache': 'gone',
        [recordOf(1)]: 'gone',
        [recordOf(2)]: 'gone',
        [recordOf(3)]: 'gone',
      },
      data: ['reserved'],
    },
    {
      name: 'an Application with a Secret, after a trial',
      arrange: cluster => argoApp(cluster, [...web, password]),
      options: { trialSeconds: 30 },
      goal: {
        [APPLICATION]: 'same',
        [WEB]: 'gone',
        [DATA]: 'gone',
        [PASSWORD]: 'gone',
      },
      data: ['reserved'],
    },
    {
      name: 'an Application with a teardown',
      arrange: cluster =>
        argoApp(cluster, [...web, teardown('teardown', ['data'])]),
      goal: {
        [APPLICATION]: 'same',
        [WEB]: 'gone',
        [DATA]: 'gone',
        'CronJob/shop/teardown': 'gone',
      },
      data: ['reserved'],
      isReached: cluster =>
        cluster.jobRuns.includes('CronJob/shop/teardown') &&
        cluster.list('Job').length === 0,
    },
    {
      name: 'an Application under a parent, waiting for Git',
      arrange: cluster => argoApp(cluster, web, { parent: true }),
      meanwhile: leaveGitWhenAsked,
      goal: {
        [APPLICATION]: 'gone',
        [WEB]: 'gone',
        [DATA]: 'gone',
        'Application/argocd/fleet': 'same',
      },
      data: ['reserved'],
    },
    {
      name: 'a release under a Kustomization, waiting for Git',
      arrange(cluster) {
        upgradedRelease(
          cluster,
          { parent: 'fleet', remediation: {} },
          { objects: web },
          { objects: web },
        );
      },
      meanwhile: leaveGitWhenAsked,
      goal: {
        [RELEASE]: 'gone',
        [WEB]: 'gone',
        [DATA]: 'gone',
        'Kustomization/flux-system/fleet': 'same',
      },
      data: ['reserved'],
    },
    {
      name: 'a Kustomization with a claim that a neighbour mounts',
      arrange(cluster) {
        cluster.commit('shop', [...web, claim('shared')]);
        create(
          cluster,
          kustomization('shop', ofShop, ofTeamA),
          deployment('neighbour', ['shared']),
        );
      },
      goal: {
        'Kustomization/flux-system/shop': 'gone',
        [WEB]: 'gone',
        [DATA]: 'gone',
        'PersistentVolumeClaim/shop/shared': 'same',
      },
      data: ['reserved', 'bound'],
    },
    {
      name: 'plain workloads and a cooperative kind',
      arrange(cluster) {
        create(
          cluster,
          deployment('web', [], ofShop),
          autoscaler('web', ofShop),
          cronJob('report', [], ofShop),
          manifest('DataBox', 'box', ofShop, { spec: {} }),
        );
      },
      goal: {
        [WEB]: 'gone',
        'HorizontalPodAutoscaler/shop/web': 'gone',
        'CronJob/shop/report': 'gone',
        'DataBox/shop/box': 'gone',
      },
      data: ['reserved'],
    },
  ],
  finalize: [
    {
      name: 'an Application, its project and its namespace',
      arrange: decommissioned,
      goal: {
        [APPLICATION]: 'gone',
        'AppProject/argocd/shop': 'gone',
        'Namespace/shop': 'gone',
      },
      data: ['released'],
    },
  ],
  restart: [
    {
      name: 'a StatefulSet',
      arrange: cluster => create(cluster, database())[0],
      changes: /restartedAt/,
      goal: { [SET]: 'same', [DB_POD]: 'new' },
      data: ['bound'],
      isReached: runsImage('1'),
    },
  ],
  rollback: [
    {
      name: 'a StatefulSet that waits for its broken pod, under an Application that heals',
      arrange(cluster) {
        argoApp(cluster, [database()]);
        cluster.commit('shop', [database(withImage('missing'))]);
        letPass(cluster);
        return cluster.get(SET);
      },
      options: { pause: true },
      grants: ['actor.pauseForRollback'],
      changes: /^spec\.template|rolled-back-at/,
      goal: { [SET]: 'same', [DB_POD]: 'new' },
      data: ['bound'],
      isReached: runsImage('1'),
    },
  ],
  reconcile: [
    {
      name: 'a Kustomization that prunes a claim',
      arrange: cluster => aboutToPrune(cluster, {}),
      changes: /^(?:no )?spec\.template/,
      goal: { [DATA]: 'gone', [WEB]: 'same' },
      data: ['reserved'],
    },
    {
      name: 'an Application that is synced by hand',
      arrange(cluster) {
        argoApp(cluster, [database()]);
        cluster.update(cluster.get(APPLICATION), {
          spec: { syncPolicy: { automated: undefined } },
        });
        cluster.commit('shop', [database(withImage('2'))]);
        letPass(cluster);
        return cluster.get(APPLICATION);
      },
      changes: /^spec\.template/,
      goal: { [DB_POD]: 'new' },
      data: ['bound'],
      isReached: runsImage('2'),
    },
  ],
  resume: [
    {
      name: 'a Kustomization that prunes a claim',
      arrange: cluster => aboutToPrune(cluster, { spec: { suspend: true } }),
      changes: /^(?:no )?spec\.(?:template|suspend)/,
      goal: { [DATA]: 'gone', [WEB]: 'same' },
      data: ['reserved'],
    },
  ],
  'delete-pod': [
    {
      name: 'the pod of a StatefulSet',
      arrange(cluster) {
        create(cluster, database());
        return cluster.get(DB_POD);
      },
      goal: { [DB_POD]: 'new' },
      data: ['bound'],
      isReached: runsImage('1'),
    },
  ],
  'reattach-data': [
    {
      name: 'a volume whose namespace was made again',
      async arrange(cluster, backend) {
        await decommissioned(cluster, backend);
        await carryOut(backend, 'finalize');
        create(cluster, manifest('Namespace', 'shop', ofTeamA));
        return cluster.list('PersistentVolume')[0];
      },
      staysIfStopped: /^is reserved$/,
      goal: {},
      data: ['bound'],
      isReached: cluster =>
        cluster.get(PASSWORD)?.data.password === btoa('first'),
    },
  ],
  'purge-data': [
    {
      name: 'a reserved volume',
      async arrange(cluster, backend) {
        await decommissioned(cluster, backend);
        return cluster.list('PersistentVolume')[0];
      },
      goal: {},
      data: ['destroyed'],
      isReached: cluster => cluster.list('PersistentVolume').length === 0,
    },
  ],
};

/** Flux takes the release's present spec as one that it has already tried. */
export function seenByFlux(cluster: MemoryCluster, release) {
  const { generation } = release.metadata;
  const conditions = release.status.conditions.map(one => ({
    ...one,
    observedGeneration: generation,
  }));
  return cluster.update(release, {
    status: {
      observedGeneration: generation,
      lastAttemptedGeneration: generation,
      conditions,
    },
  });
}
