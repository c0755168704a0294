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
} from './objects';
import { deadEndRelease, helmRecord, inventoried, synced } from './plans';

const CASCADE = 'resources-finalizer.argocd.argoproj.io';
const claimIndex = fc.nat(3);
export const appShape = fc.record({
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
export function build(id, shape, rootChanges = {}) {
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
  const rootLabel = changed(label, rootChanges);
  const under = root => tops.map(top => changed(top, appliedBy(root)));
  const argo = (...changes) => [
    application(
      name,
      rootLabel,
      { metadata: { finalizers: [CASCADE] } },
      synced(tops),
      ...changes,
    ),
    tops.map(top => trackedBy(name, top)),
  ];
  const release = deadEndRelease(name, rootLabel);
  const layer = kustomization(name, rootLabel, inventoried(tops));
  const roots = {
    plain: () => tops.map(top => changed(top, label)),
    argo,
    'argo-deleting': () => argo(deletedAgo(5, CASCADE)),
    kustomization: () => [layer, under(layer)],
    release: () => [
      release,
      under(release),
      helmRecord(deadEndRelease(name), tops),
    ],
  };
  return [roots[shape.root](), rest].flat(Infinity);
}
