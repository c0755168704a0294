import {
  conventions,
  dataBox,
  dataStore,
} from '../../__testUtils__/cooperativeKinds';
import {
  annotated,
  appliedBy,
  builder,
  changed,
  claim,
  condition,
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
  ownedBy,
  pod,
  statefulSet,
  volumeOf,
  withConditions,
} from '../../__testUtils__/objects';
import {
  consentTo,
  deadEndRelease,
  helmRecord,
  inventoried,
  planOf,
  protect,
  teamA,
} from '../../__testUtils__/plans';
import { withPodSpec } from '../../__testUtils__/workloads';
import { slimObject } from '../../cluster/snapshot/slimObject';
import { judgeWait } from '../judgeWait';

const release = deadEndRelease('disk');
const own = appliedBy(release);
const data = claim('data', own);
const web = deployment('web', own, withPodSpec(mounting('data')));
const database = builder('example.test/v1', 'Database');
const revision = (version, status, objects, hooks = []) =>
  helmRecord(release, objects, { version, status, hooks });
const retry = (objects, options = {}) =>
  planOf('retry-release', release, [release, objects], options);
const uninstall = (objects, options = {}) =>
  planOf('uninstall-release', release, [release, objects], options);
/** The volumes that are set to Retain before the first irreversible step. */
const retainedFirst = ({ plan: { steps } }) =>
  steps
    .slice(
      0,
      steps.findIndex(({ irreversible }) => irreversible),
    )
    .filter(({ purpose }) => purpose === 'retain')
    .map(({ ref }) => ref.name);

describe('a retry', () => {
  const rolledBack = [
    revision(1, 'superseded', [web, data]),
    revision(2, 'failed', [web]),
    revision(3, 'deployed', [web, data]),
  ];

  it('after a rollback warns of what the failed revision drops, and retains it', () => {
    const result = retry([rolledBack, web, data, volumeOf(data)]);
    expect(result).toMatchObject({
      blocked: [],
      warned: ['may-prune'],
      removes: [],
    });
    expect(result.plan.mayRemove).toMatchObject([{ name: 'data' }]);
    expect(retainedFirst(result)).toEqual(['pv-data']);
  });

  const set = statefulSet('db', own, {
    spec: { volumeClaimTemplates: [{ metadata: { name: 'data' } }] },
  });
  const orders = database('orders', own);
  const scratch = namespace('scratch', own);
  describe.each([
    ['in its manifest', [data], data],
    [
      'that it is told to keep',
      [changed(data, annotated({ 'helm.sh/resource-policy': 'keep' }))],
      data,
    ],
    ["of a StatefulSet's template", [set], claim('data-db-0')],
    ['that a custom resource owns', [orders], claim('store', ownedBy(orders))],
    ['named after a custom resource', [orders], claim('pg-orders-0')],
    [
      'in a namespace that it made',
      [scratch],
      claim('files', inNamespace('scratch')),
    ],
  ])(
    'that is predicted to remove nothing, with a claim %s,',
    (_, listed, disk) => {
      const others = listed.filter(
        ({ kind }) => kind !== 'PersistentVolumeClaim',
      );
      const cluster = one => [
        revision(2, 'failed', listed),
        others,
        one,
        volumeOf(one),
      ];

      it('retains its volume', () => {
        const result = retry(cluster(disk));
        expect([result.warned, retainedFirst(result)]).toEqual([
          [],
          [`pv-${disk.metadata.name}`],
        ]);
      });

      it('is blocked if that is protected', () => {
        expect(retry(cluster(changed(disk, protect))).blocked).toEqual([
          'protected',
        ]);
      });
    },
  );

  it('is not blocked by a protected claim that the release only mounts, and retains that too', () => {
    const existing = claim('data', protect);
    const result = retry([
      revision(2, 'failed', [web]),
      web,
      existing,
      volumeOf(existing),
    ]);
    expect([result.blocked, retainedFirst(result)]).toEqual([[], ['pv-data']]);
  });

  it("is not blocked by a neighbour's claim that is named like one of its settings", () => {
    const monitor = builder('monitoring.coreos.com/v1', 'ServiceMonitor')(
      'shop',
      own,
    );
    const theirs = claim('data-shop-db-0', protect);
    expect(
      retry([
        revision(2, 'failed', [monitor]),
        monitor,
        theirs,
        volumeOf(theirs),
      ]).blocked,
    ).toEqual([]);
  });

  it('retains a volume that the chart made for a claim of others', () => {
    const theirs = claim('theirs');
    const disk = volumeOf(theirs, own);
    expect(
      retainedFirst(retry([revision(2, 'failed', [disk]), disk, theirs])),
    ).toEqual(['pv-theirs']);
  });

  it('reserves and verifies a claim that a hook mounts, like any other', () => {
    const hook = {
      kind: 'Job',
      name: 'migrate',
      events: ['pre-upgrade'],
      manifest: 'spec: {claimName: data}',
    };
    const { plan } = retry([
      revision(2, 'failed', [data], [hook]),
      data,
      volumeOf(data),
    ]);
    expect(plan.steps.slice(-2)).toMatchObject([
      { purpose: 'reserve' },
      { until: { type: 'bound-again' }, reserves: true },
    ]);
  });

  describe('of a release with a cooperative holder', () => {
    const box = dataBox('files', own);
    const cluster = [
      revision(2, 'failed', [box]),
      box,
      dataStore('store-files'),
    ];

    it('retains its data, and fails if the holder was replaced', () => {
      const result = retry(cluster, { conventions });
      expect(retainedFirst(result)).toEqual(['files', 'store-files']);
      const stateWith = found =>
        judgeWait(result.plan.steps.at(-1), [slimObject(found)], {
          now: NOW,
          startedAt: NOW,
        }).state;
      expect([
        stateWith(box),
        stateWith(changed(box, { metadata: { uid: 'new' } })),
      ]).toEqual(['done', 'failed']);
    });

    it('is not uninstalled while a failed install would be uninstalled too', () => {
      const remediating = changed(release, {
        spec: { install: { remediation: { retries: 1 } } },
      });
      expect(uninstall(cluster, { conventions }).blocked).toEqual([]);
      expect(
        planOf('uninstall-release', remediating, [remediating, cluster], {
          conventions,
        }).blocked,
      ).toEqual(['destroys-data']);
    });
  });

  it('reserves in every wait, and cannot be cancelled where Flux may uninstall', () => {
    const uninstalling = changed(release, {
      spec: { upgrade: { remediation: { strategy: 'uninstall' } } },
    });
    const { plan } = planOf('retry-release', uninstalling, [
      uninstalling,
      revision(2, 'failed', [data]),
      data,
      volumeOf(data),
    ]);
    expect(plan.steps.slice(2, 4)).toMatchObject(
      Array(2).fill({
        reserves: true,
        notCancellable: expect.stringContaining('reserved'),
      }),
    );
  });
});

describe.each([
  ['retry', retry, 'pre-upgrade'],
  ['uninstall', uninstall, 'pre-install'],
  ['uninstall', uninstall, 'post-delete'],
])('%s with a hook', (_, act, event) => {
  const hookOf = ({ apiVersion, kind, metadata: { name } }, more = '') => ({
    kind,
    name,
    events: [event],
    manifest: `apiVersion: ${apiVersion}\nkind: ${kind}\nmetadata:\n  name: ${name}\n${more}`,
  });
  const seed = job('seed', jobComplete);
  const owned = claim('seeded', ownedBy(seed));

  it(`of ${event} retains a claim that the hook's object owns, unless that is protected`, () => {
    const cluster = disk => [
      revision(2, 'failed', [], [hookOf(seed)]),
      seed,
      disk,
      volumeOf(disk),
    ];
    expect(retainedFirst(act(cluster(owned)))).toEqual(['pv-seeded']);
    expect(act(cluster(changed(owned, protect))).blocked).toEqual([
      'protected',
    ]);
  });

  it(`of ${event} is blocked by a protected claim that the hook mounts`, () => {
    const mounted = claim('other', protect);
    const hook = hookOf(seed, 'spec: {claimName: other}');
    expect(
      act([revision(2, 'failed', [], [hook]), mounted, volumeOf(mounted)])
        .blocked,
    ).toEqual(['protected']);
  });

  it(`of ${event} leaves a definition alone`, () => {
    const crd = definition('databases.example.test', {
      spec: { group: 'example.test', names: { kind: 'Database' } },
    });
    const { blocked, plan } = act([
      revision(2, 'failed', [], [hookOf(crd)]),
      crd,
      database('theirs', protect),
    ]);
    expect([blocked, plan.mayRemove]).toEqual([[], []]);
  });
});

describe('an uninstall under a parent', () => {
  const parentOf = (...objects) =>
    kustomization(
      'apps',
      consentTo('team-a'),
      withConditions(condition('Ready', 'True')),
      inventoried(release, ...objects),
    );
  const underParent = (sibling, ...more) => {
    const parent = parentOf(sibling);
    const [child, other] = [release, sibling].map(one =>
      changed(one, appliedBy(parent)),
    );
    return planOf(
      'uninstall-release',
      child,
      [parent, child, other, more, revision(2, 'failed', [web]), web],
      { asker: teamA },
    );
  };
  const sibling = claim('sibling');

  it('retains every volume of the parent before it asks for a reconcile', () => {
    const result = underParent(sibling, volumeOf(sibling));
    expect(retainedFirst(result)).toEqual(['pv-sibling']);
    expect(result.steps).toContainEqual(
      expect.stringMatching(/^patch Kustomization/),
    );
  });

  it.each([
    ['a protected claim', changed(sibling, protect), [volumeOf(sibling)]],
    [
      "another team's claim",
      changed(sibling, consentTo('team-b')),
      [volumeOf(sibling)],
    ],
    ['other roots', kustomization('nested'), []],
  ])('does not ask a parent that has %s', (_, other, more) => {
    const { blocked, warned, steps } = underParent(other, more);
    expect(blocked).toEqual([]);
    expect(warned).toContain('parent-not-asked');
    expect(steps.filter(step => step.startsWith('patch'))).toEqual([]);
  });
});

describe.each(['release-claim', 'purge-job'])(
  '%s, where a custom owner waits for the claim,',
  action => {
    const owner = database('orders', deletedAgo(5, 'example.test/cleanup'));
    const first = claim(
      'first',
      ownedBy(owner),
      deletedAgo(5, 'kubernetes.io/pvc-protection'),
    );
    const second = claim('second', ownedBy(owner));
    const done = job('export', jobComplete);
    const holder = pod('export-1', ownedBy(done), exited(0), {
      spec: mounting('first'),
    });
    const act = other =>
      planOf(action, action === 'purge-job' ? done : first, [
        owner,
        first,
        other,
        done,
        holder,
        volumeOf(first),
        volumeOf(other),
      ]);

    it("retains the owner's other volume, and calls its effect unknown", () => {
      const result = act(second);
      expect(retainedFirst(result)).toEqual(['pv-first', 'pv-second']);
      expect(result.plan.unknownEffects).toMatchObject([
        { name: 'Database/shop/orders' },
      ]);
    });

    it('is blocked if the other claim is protected', () => {
      expect(act(changed(second, protect)).blocked).toEqual(['protected']);
    });
  },
);
