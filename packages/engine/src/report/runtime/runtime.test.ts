import { evaluateObjects } from '../../__testUtils__/diagnose';
import {
  application,
  appliedBy,
  changed,
  claim,
  configMap,
  crashing,
  deployment,
  helmRelease,
  kustomization,
  labelled,
  minutesAgo,
  mounting,
  ofEntity,
  service,
  trackedBy,
  volumeOf,
} from '../../__testUtils__/objects';
import { createdAgo } from '../../__testUtils__/plainReleases';
import { inventoried, synced } from '../../__testUtils__/plans';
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
import { selectMembers } from '../../cluster/selectMembers';
import { slimObject } from '../../cluster/snapshot/slimObject';
import { changesOf } from './changesOf';
import { treeOf } from './treeOf';

const of = (describe, raws) => {
  const evaluation = evaluateObjects(raws);
  return describe(
    evaluation,
    selectMembers(evaluation.context.graph, { id: 'shop' }),
    evaluation.findings,
  );
};

function outlineOf(raws) {
  const { objects } = of(treeOf, raws);
  const depthOf = ({ parent }) =>
    parent === undefined ? 0 : 1 + depthOf(objects[parent]);
  const under = at =>
    objects.flatMap((one, index) =>
      one.parent === at
        ? [
            `${'  '.repeat(depthOf(one))}${one.ref.kind} ${one.ref.name} ${
              one.health
            }${one.inFailingChain ? ' !' : ''}`,
            ...under(index),
          ]
        : [],
    );
  return under(undefined);
}

const rootOf = (members, status = {}) =>
  application(
    'shop',
    ofEntity('shop'),
    { spec: { source: { repoURL: REPOSITORY } } },
    synced(members),
    { status },
  );

describe('treeOf', () => {
  it('leads from the root to each pod and volume, with the failing chain first and without spent revisions', () => {
    const web = deployment('web', { status: { updatedReplicas: 0 } });
    const data = claim('data');
    const members = [web, data, configMap('settings')];

    expect(
      outlineOf([
        rootOf(members),
        ...members.map(member => trackedBy('shop', member)),
        revisionOf(web, 1, 'app:0'),
        ...withPod(
          revisionOf(web, 2, 'app:1', {}, { status: { availableReplicas: 1 } }),
          { spec: mounting('data') },
        ),
        ...withPod(revisionOf(web, 3, 'app:2'), crashing()),
        volumeOf(data),
      ]),
    ).toEqual([
      'Application shop healthy',
      '  Deployment web degraded !',
      '    ReplicaSet web-3 degraded !',
      '      Pod web-3-a degraded !',
      '    ReplicaSet web-2 healthy',
      '      Pod web-2-a healthy',
      '        PersistentVolumeClaim data healthy',
      '          PersistentVolume pv-data healthy',
      '  ConfigMap settings healthy',
    ]);
  });

  it('gives counts, images, the chart, the commit, the serving path and what can be done', () => {
    const [web, ...below] = badRollout(
      labelled({ 'helm.sh/chart': 'web-2.1.0' }),
    );
    const front = service('web', ofEntity('shop'), {
      spec: { selector: { app: 'web' }, ports: [{ port: 80 }] },
    });
    const { objects } = of(treeOf, [
      rootOf([web], { sync: { revision: COMMIT_A } }),
      trackedBy('shop', web),
      below.map(one => changed(one, labelled({ app: 'web' }))),
      front,
    ]);
    const named = (kind, name = 'web') =>
      objects.find(({ ref }) => ref.kind === kind && ref.name === name);

    expect(named('Application', 'shop')).toMatchObject({
      state: 'Synced',
      commit: { id: COMMIT_A, url: expect.any(String) },
      actions: ['reconcile'],
    });
    expect(named('Deployment')).toMatchObject({
      ready: { count: 1, wanted: 1 },
      state: 'revision 2, 1 old pod left',
      chart: 'web-2.1.0',
      actions: ['restart', 'rollback'],
    });
    expect(named('Pod', 'web-2-a')).toMatchObject({
      state: 'CrashLoopBackOff',
      restarts: 9,
      images: ['app:2'],
      ready: { count: 0, wanted: 1 },
      actions: ['delete-pod'],
    });
    expect(named('Service').leadsTo.map(index => objects[index])).toEqual([
      named('Deployment'),
    ]);
  });

  it('shows roots that manage each other', () => {
    const [a, b] = ['a', 'b'].map(name =>
      kustomization(name, ofEntity('shop')),
    );
    expect(
      outlineOf([
        changed(a, appliedBy(b), inventoried(b)),
        changed(b, appliedBy(a), inventoried(a)),
      ]),
    ).toEqual(['Kustomization a healthy', '  Kustomization b healthy']);
  });

  it('keeps the failing chain of a component that is too large to show whole', () => {
    const many = Array.from({ length: 5200 }, (_, index) =>
      configMap(`settings-${index}`, ofEntity('shop')),
    );
    const { objects, omitted } = of(treeOf, [...many, ...badRollout()]);

    expect([objects.length, omitted]).toEqual([5000, 205]);
    expect(
      objects
        .filter(({ inFailingChain }) => inFailingChain)
        .map(({ ref }) => ref.kind),
    ).toEqual(['Deployment', 'ReplicaSet', 'Pod']);
  });
});

describe('changesOf', () => {
  const told = raws =>
    of(changesOf, raws).map(({ summary, differences, at }) =>
      [summary, ...differences, ...(at ? [] : ['(no time)'])].join(' '),
    );

  it('tells rollouts, and does not date a revision that was used again', () => {
    const web = deployment('web', ofEntity('shop'));
    expect(
      told([
        web,
        revisionOf(web, 2, 'app:2'),
        revisionOf(web, 3, 'app:1', {}, createdAgo(59)),
      ]),
    ).toEqual([
      'Deployment `web` went back to an earlier template, as revision 3. changes the image from `app:2` to `app:1` (no time)',
      'Deployment `web` began the rollout of revision 2.',
    ]);
  });

  it('tells syncs with their commits, and only that Helm values differ', () => {
    const history = [
      syncedAgo(30, 0, COMMIT_A, { helm: { values: 'key: hunter1' } }),
      syncedAgo(20, 1, COMMIT_B, { helm: { values: 'key: hunter2' } }),
    ];
    const operationState = {
      phase: 'Failed',
      startedAt: minutesAgo(2),
      finishedAt: minutesAgo(1),
      syncResult: { ...history[1], revision: COMMIT_C },
    };
    const root = rootOf([], { history, operationState });

    expect(told([root])).toEqual([
      'Application `shop` failed to sync commit `ccccccc`. changes the commit from `bbbbbbb` to `ccccccc`',
      'Application `shop` synced commit `bbbbbbb`. changes the commit from `aaaaaaa` to `bbbbbbb` changes its Helm values or settings',
      'Application `shop` synced commit `aaaaaaa`.',
    ]);
    expect(of(changesOf, [root])[1].commit.url).toBe(
      `https://github.com/example/shop/commit/${COMMIT_B}`,
    );
    expect(JSON.stringify(slimObject(root))).not.toContain('hunter');
  });

  it('tells a release’s revisions once they have ended', () => {
    const entry = (version, status, chartVersion, configDigest) => ({
      version,
      status,
      chartName: 'web',
      chartVersion,
      configDigest,
      lastDeployed: minutesAgo(10 - version),
    });
    const history = [
      entry(3, 'pending-upgrade', '2.0.0', 'c'),
      entry(2, 'failed', '2.0.0', 'b'),
      entry(1, 'deployed', '1.0.0', 'a'),
    ];
    expect(
      told([helmRelease('web', ofEntity('shop'), { status: { history } })]),
    ).toEqual([
      'Revision 2 of release `web` failed. changes the chart version from `1.0.0` to `2.0.0` changes the values',
      'Revision 1 of release `web` was deployed.',
    ]);
  });

  it('tells a Kustomization’s revert, which reuses an earlier entry of its history', () => {
    const entry = (first, last, commit) => ({
      firstReconciled: minutesAgo(first),
      lastReconciled: minutesAgo(last),
      lastReconciledStatus: 'ReconciliationSucceeded',
      metadata: { revision: `main@sha1:${commit}` },
    });
    const withHistory = (...history) =>
      of(changesOf, [
        kustomization('shop', ofEntity('shop'), { status: { history } }),
      ]);
    const [bad, good] = withHistory(
      entry(20, 10, COMMIT_B),
      entry(50, 30, COMMIT_A),
    );

    const [revert, earlier] = withHistory(
      entry(50, 1, COMMIT_C),
      entry(20, 10, COMMIT_B),
    );

    expect(revert).toMatchObject({
      summary: 'Kustomization `shop` synced commit `ccccccc`.',
      at: undefined,
    });
    expect([revert.id === good.id, earlier.id === bad.id]).toEqual([
      false,
      true,
    ]);
  });
});
