import fc from 'fast-check';
import {
  backup,
  certificate,
  inPhase,
  lackingSecret,
} from '../__testUtils__/operators';
import {
  createdAgo,
  installedBy,
  scannedRecord,
} from '../__testUtils__/plainReleases';
import { inventoried, synced } from '../__testUtils__/plans';
import {
  app,
  budgetFor,
  ingress,
  routingTo,
  serviceFor,
  sliceOf,
} from '../__testUtils__/serving';
import { badRollout } from '../__testUtils__/revisions';
import {
  application,
  changed,
  crashing,
  deployment,
  helmRelease,
  inNamespace,
  kustomization,
  labelled,
  minutesAgo,
  node,
  ofEntity,
  pod,
  trackedBy,
} from '../__testUtils__/objects';
import { troubledCluster } from '../__testUtils__/troubledCluster';
import { requesting, unscheduled } from '../__testUtils__/workloads';
import { DAY, HOUR, MINUTE, SECOND } from '../model/util/time';

const elsewhere = inNamespace('mall');
const store = app('store', { pods: [{}, crashing()] }, ofEntity('store'));
const plain = deployment('plain', installedBy('plain'), ofEntity('store'));
const remote = application(
  'remote',
  ofEntity('shop'),
  { spec: { destination: { server: undefined, name: 'here' } } },
  synced(store[0]),
  { status: { health: { status: 'Degraded' } } },
);
const bundle = kustomization('bundle', inventoried(plain), {
  spec: { interval: '1m' },
  status: { history: [{ lastReconciled: minutesAgo(1) }] },
});

const own = [
  troubledCluster,
  [
    trackedBy('remote', store[0]),
    ...store.slice(1),
    serviceFor('store', ofEntity('store')),
    serviceFor('typo'),
    ingress('door', ofEntity('store'), routingTo('store')),
  ],
  [sliceOf(serviceFor('store'), 1), budgetFor('store', {})],
  [plain, scannedRecord('plain', 1, 'pending-install'), bundle],
  badRollout(elsewhere).map(one => changed(one, elsewhere)),
  [
    node('node-2', { status: { allocatable: { cpu: '1', pods: '3' } } }),
    unscheduled(requesting({ cpu: '900m' }), 0),
    pod('tenant', {
      spec: { nodeName: 'node-2', ...requesting({ cpu: '500m' }) },
    }),
  ],
  [
    deployment('kustomize-controller', inNamespace('flux-system'), {
      status: { readyReplicas: 0 },
    }),
    helmRelease('calm', ofEntity('store')),
    helmRelease('unseen', { metadata: { generation: 2 } }),
  ],
  [
    certificate('tls', lackingSecret('key'), { spec: { secretName: 'tls' } }),
    backup('nightly-1', inPhase('failed')),
    backup('nightly-2', inPhase('completed'), createdAgo(1)),
  ],
].flat();
/** A cluster named `here` with every sort of trouble, and a hub that deploys to it. */
export const pool = [
  ...own.map(raw => ({ raw, isOnHub: false })),
  { raw: remote, isOnHub: true },
  { raw: application('parent', synced(remote)), isOnHub: true },
];

/** Each takes the object as it was at first, and gives what the cluster then holds of it. */
export const happenings: Record<
  string,
  (raw, now: string) => object | undefined
> = {
  'is as at first': raw => raw,
  goes: () => undefined,
  'is being deleted': (raw, now) =>
    changed(raw, {
      metadata: { deletionTimestamp: now, finalizers: ['example.test/wait'] },
    }),
  'is made again': (raw, now) =>
    changed(raw, { metadata: { uid: `new-${now}`, creationTimestamp: now } }),
  'is edited': raw => changed(raw, { metadata: { generation: 2 } }),
  'moves to another entity': raw =>
    changed(raw, ofEntity('store'), labelled({ app: 'typo' })),
  'loses its owner': raw => changed(raw, { metadata: { ownerReferences: [] } }),
  'is suspended': raw =>
    changed(raw, { spec: { suspend: true, replicas: 0, unschedulable: true } }),
  recovers: (raw, now) =>
    changed(raw, {
      status:
        raw.kind === 'Pod'
          ? pod('any').status
          : {
              readyReplicas: 1,
              conditions: [
                { type: 'Ready', status: 'True', lastTransitionTime: now },
              ],
            },
    }),
  fails: (raw, now) =>
    changed(raw, raw.kind === 'Pod' ? crashing() : {}, {
      status: {
        conditions: [
          {
            type: 'Ready',
            status: 'False',
            reason: 'Failed',
            message: 'It broke.',
            lastTransitionTime: now,
          },
        ],
      },
    }),
  retries: (raw, now) =>
    changed(raw, {
      status: {
        conditions: [
          {
            type: 'Ready',
            status: 'Unknown',
            reason: 'Progressing',
            lastTransitionTime: now,
          },
        ],
      },
    }),
};

/** A module's rule that looks beyond its object. */
export const crowded = {
  id: 'crowded',
  kinds: [{ group: '', kind: 'Node' }],
  check(subject, { graph }) {
    const pods = graph
      .list({ group: '', kind: 'Pod' })
      .filter(({ spec }) => spec.nodeName === subject.name);
    return pods.length % 2 === 0
      ? undefined
      : ({
          code: 'example.crowded',
          severity: 'warning',
          subject,
          showsOn: pods.slice(0, 1),
          summary: `It has ${pods.length} pods.`,
          advice: '',
        } as const);
  },
};

/** Some time passes, and then things happen to a few of the objects in the pool. */
export const step = fc.record({
  wait: fc.constantFrom(
    0,
    0,
    SECOND,
    20 * SECOND,
    MINUTE,
    6 * MINUTE,
    HOUR,
    DAY,
  ),
  changes: fc.array(
    fc.tuple(
      fc.nat(pool.length - 1),
      fc.constantFrom(...Object.keys(happenings)),
    ),
    { maxLength: 4 },
  ),
});
