import fc from 'fast-check';
import {
  application,
  appliedBy,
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
  trackedBy,
  volumeOf,
} from '../__testUtils__/objects';
import {
  deadEndRelease,
  helmRecord,
  inventoried,
  planOf,
  synced,
} from '../__testUtils__/plans';

const CASCADE = 'resources-finalizer.argocd.argoproj.io';
const claimIndex = fc.nat(3);
const appShape = fc.record({
  root: fc.constantFrom(
    'plain',
    'argo',
    'argo-deleting',
    'kustomization',
    'release',
  ),
  ownsNamespace: fc.boolean(),
  claims: fc.array(
    fc.record({
      terminating: fc.boolean(),
      policy: fc.constantFrom('Delete', 'Retain'),
    }),
    { maxLength: 3 },
  ),
  workloads: fc.array(
    fc.record({
      kind: fc.constantFrom('web', 'cron', 'job'),
      mounts: fc.option(fc.tuple(fc.constantFrom('a', 'a', 'b'), claimIndex)),
    }),
    { maxLength: 3 },
  ),
});

function workload(name, kind, spec) {
  if (kind === 'cron')
    return [
      cronJob(name, {
        spec: { jobTemplate: { spec: { template: { spec } } } },
      }),
    ];
  const owner = (kind === 'job' ? job : deployment)(
    name,
    { spec: { template: { spec } } },
    kind === 'job' ? jobComplete : {},
  );
  return [
    owner,
    pod(
      `${name}-pod`,
      ownedBy(owner),
      { spec },
      kind === 'job' ? exited(0) : {},
    ),
  ];
}

/** Every object's name starts with the application's, which is how the test knows whose it is. */
function build(id, shape) {
  const claims = shape.claims.map(({ terminating }, index) =>
    claim(
      `${id}-disk${index}`,
      terminating ? deletedAgo(5, 'kubernetes.io/pvc-protection') : {},
    ),
  );
  const volumes = claims.map((one, index) =>
    volumeOf(one, {
      spec: { persistentVolumeReclaimPolicy: shape.claims[index].policy },
    }),
  );
  const workloads = shape.workloads.map(({ kind, mounts }, index) =>
    workload(
      `${id}-${kind}${index}`,
      kind,
      mounts ? mounting(`${mounts[0]}-disk${mounts[1]}`) : {},
    ),
  );
  const home = id === 'a' ? [namespace('shop')] : [];
  const tops = [
    configMap(`${id}-settings`),
    ...claims,
    ...workloads.map(([top]) => top),
    ...(shape.ownsNamespace ? home : []),
  ];
  const rest = [
    volumes,
    workloads.map(objects => objects.slice(1)),
    shape.ownsNamespace ? [] : home,
  ];
  const [name, label] = [`${id}-root`, ofEntity(id)];
  const under = root => tops.map(top => changed(top, appliedBy(root)));
  const argo = (...changes) => [
    application(
      name,
      label,
      { metadata: { finalizers: [CASCADE] } },
      synced(tops),
      ...changes,
    ),
    tops.map(top => trackedBy(name, top)),
  ];
  const release = deadEndRelease(name, label);
  const layer = kustomization(name, label, inventoried(tops));
  const roots = {
    plain: () => tops.map(top => changed(top, label)),
    argo,
    'argo-deleting': () => argo(deletedAgo(5, CASCADE)),
    kustomization: () => [layer, under(layer)],
    release: () => [release, under(release), helmRecord(release, tops)],
  };
  return [roots[shape.root](), rest].flat(Infinity);
}

function plansFor(objects) {
  const entity = {
    ref: 'component:default/a',
    name: 'a',
    selection: { id: 'a' },
  };
  const each = (kind, ...actions) =>
    objects
      .filter(
        object => object.kind === kind && object.metadata.name.startsWith('a-'),
      )
      .flatMap(target =>
        actions.map(action => planOf(action, target, objects, { entity })),
      );
  const decommission = planOf('decommission', undefined, objects, { entity });
  const gone = new Set(decommission.plan.removes.map(({ uid }) => uid));
  const afterwards = objects.filter(({ metadata }) => !gone.has(metadata.uid));
  return [
    decommission,
    ...(decommission.blocked.length > 0
      ? []
      : [
          planOf('finalize', undefined, afterwards, {
            entity,
            decommissioned: decommission.plan,
          }),
        ]),
    ...each('Job', 'purge-job', 'rerun-job'),
    ...each('PersistentVolumeClaim', 'release-claim'),
    ...each('HelmRelease', 'uninstall-release', 'retry-release'),
  ].filter(({ blocked }) => blocked.length === 0);
}

describe('over random pairs of applications in one namespace', () => {
  it('no plan removes an object of the other, or lets a volume be destroyed', () => {
    const seen = new Set();
    fc.assert(
      fc.property(appShape, appShape, (a, b) => {
        for (const { plan, steps, removes } of plansFor([
          ...build('a', a),
          ...build('b', b),
        ])) {
          seen.add(plan.action);
          expect(
            plan.removes.filter(
              ({ name }) => !/^(sh\.helm\.release\.v1\.)?a-/.test(name),
            ),
          ).toEqual([]);
          expect(plan.volumes.filter(({ fate }) => fate !== 'kept')).toEqual(
            [],
          );
          const beforeAnyDelete = steps.slice(
            0,
            Math.max(
              0,
              steps.findIndex(step => step.startsWith('delete')),
            ),
          );
          for (const removed of removes.filter(
            ref =>
              ref.startsWith('PersistentVolumeClaim/') &&
              steps.some(step => step.startsWith('delete')),
          )) {
            expect(beforeAnyDelete).toContain(
              `patch PersistentVolume/pv-${removed.split('/').pop()}`,
            );
          }
        }
      }),
      { seed: 20300305, numRuns: 300 },
    );
    expect([...seen].sort()).toEqual([
      'decommission',
      'finalize',
      'purge-job',
      'release-claim',
      'rerun-job',
      'retry-release',
      'uninstall-release',
    ]);
  });
});
