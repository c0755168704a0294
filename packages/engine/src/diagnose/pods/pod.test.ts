import { onlyAlarmOf } from '../../__testUtils__/diagnose';
import {
  changed,
  claim,
  condition,
  crashing,
  deployment,
  event,
  exited,
  job,
  labelled,
  minutesAgo,
  mounting,
  node,
  ownedBy,
  pod,
  replicaSet,
  storageClass,
  volumeOf,
  waiting,
  withConditions,
} from '../../__testUtils__/objects';
import { active, requesting, unscheduled } from '../../__testUtils__/workloads';

const nodes = ['a', 'b'].map(zone =>
  node(zone, labelled({ zone, 'kubernetes.io/os': 'linux' }), {
    status: { allocatable: { cpu: '4' } },
  }),
);
const busy = pod('busy', labelled({ app: 'db' }), {
  spec: { nodeName: 'a', ...requesting({ cpu: '3500m' }) },
});
const data = claim('data', { spec: { accessModes: ['ReadWriteOnce'] } });
const inZoneA = volumeOf(data, {
  spec: {
    nodeAffinity: {
      required: {
        nodeSelectorTerms: [
          {
            matchExpressions: [{ key: 'zone', operator: 'In', values: ['a'] }],
          },
        ],
      },
    },
  },
});
const creating = pod('p', waiting('ContainerCreating'));
const batch = job('j', active);
const cpu = (name, amount, more = {}) => ({
  name,
  resources: { requests: { cpu: amount } },
  ...more,
});
const stalled = deployment(
  'web',
  withConditions(condition('Progressing', 'False', 'ProgressDeadlineExceeded')),
);
const set = replicaSet('web-1', ownedBy(stalled));

describe('pods that do not run', () => {
  it.each([
    [
      'pod.unschedulable',
      /zone=c[^]*`zone=a` or `kubernetes.io\/os=linux` would match/,
      [nodes, unscheduled({ nodeSelector: { zone: 'c' } }, 2)],
    ],
    [
      'pod.unschedulable',
      /gpu=yes:NoSchedule/,
      [
        node('a', {
          spec: {
            taints: [{ key: 'gpu', value: 'yes', effect: 'NoSchedule' }],
          },
        }),
        unscheduled({}),
      ],
    ],
    [
      'pod.unschedulable',
      /`a` is cordoned/,
      [node('a', { spec: { unschedulable: true } }), unscheduled({})],
    ],
    [
      'pod.unschedulable',
      /large enough for its request of `4100m` cpu/,
      [
        nodes,
        unscheduled({
          overhead: { cpu: '100m' },
          initContainers: [
            cpu('s', 1, { restartPolicy: 'Always' }),
            cpu('i', 3),
          ],
          containers: [cpu('m', 2)],
        }),
      ],
    ],
    [
      'pod.unschedulable',
      /pv-data.*zone=a.*room left[^]*500m is free/,
      [
        nodes,
        busy,
        data,
        inZoneA,
        unscheduled({ ...mounting('data'), ...requesting({ cpu: 1 }) }),
      ],
    ],
    [
      'pod.unschedulable',
      /anti-affinity.*app=db/,
      [
        nodes[0],
        busy,
        unscheduled({
          affinity: {
            podAntiAffinity: {
              requiredDuringSchedulingIgnoredDuringExecution: [
                {
                  topologyKey: 'zone',
                  labelSelector: { matchLabels: { app: 'db' } },
                },
              ],
            },
          },
        }),
      ],
    ],
    [
      'pod.unschedulable',
      /scheduler says “no free ports”/,
      [unscheduled({}, 30, 'no free ports')],
    ],
    [
      'pod.claim-unusable',
      /`data` does not exist/,
      [
        unscheduled(
          mounting('data'),
          30,
          'persistentvolumeclaim "data" not found',
        ),
      ],
    ],
    [
      'pod.missing-config',
      /Secret `db`, which does not exist/,
      [
        pod(
          'p',
          waiting('CreateContainerConfigError', 'secret "db" not found'),
        ),
      ],
    ],
    [
      'pod.missing-config',
      /no key `url`/,
      [
        pod(
          'p',
          waiting(
            'CreateContainerConfigError',
            "couldn't find key url in ConfigMap shop/app",
          ),
        ),
      ],
    ],
    [
      'pod.missing-config',
      /ConfigMap `app`/,
      [
        changed(creating, {
          spec: { volumes: [{ name: 'v', configMap: { name: 'app' } }] },
        }),
      ],
    ],
    [
      'pod.mount-failed',
      /access denied/,
      [creating, event(creating, 'FailedMount', 'access denied')],
    ],
    [
      'pod.multi-attach',
      /`Recreate`/,
      [
        stalled,
        set,
        data,
        changed(creating, ownedBy(set), { spec: mounting('data') }),
        pod('old', ownedBy(set), {
          spec: { nodeName: 'b', ...mounting('data') },
        }),
      ],
    ],
    [
      'pod.not-starting',
      /run as root/,
      [
        pod(
          'p',
          waiting('CreateContainerConfigError', 'image will run as root'),
        ),
      ],
    ],
    ['pod.not-starting', /have not been created/, [creating]],
    [
      'pod.image-pull',
      /app:1[^]*has stalled/,
      [
        stalled,
        set,
        ['p', 'q'].map(name =>
          pod(name, ownedBy(set), waiting('ImagePullBackOff')),
        ),
      ],
    ],
    ['pod.crash-loop', /no topology label/, [pod('p', crashing())]],
    [
      'pod.not-ready',
      /not ready/,
      [pod('p', withConditions(condition('Ready', 'False')))],
    ],
    ['pod.failed', /code 2/, [pod('p', exited(2))]],
    [
      'pod.sidecar-outlives-work',
      /code 0.*`mesh`.*injected/,
      [
        batch,
        pod('p', ownedBy(batch), {
          status: {
            containerStatuses: [
              {
                name: 'main',
                state: {
                  terminated: { exitCode: 0, finishedAt: minutesAgo(9) },
                },
              },
              { name: 'mesh', state: { running: {} } },
            ],
          },
        }),
      ],
    ],
    [
      'pod.init-failing',
      /init container `fetch`/,
      [
        changed(batch, { status: { active: 0, failed: 2 } }),
        pod('p', ownedBy(batch), {
          status: {
            phase: 'Failed',
            initContainerStatuses: [
              { name: 'fetch', state: { terminated: { exitCode: 1 } } },
            ],
          },
        }),
      ],
    ],
    [
      'node.not-ready',
      /`node-1`/,
      [
        node('node-1', withConditions(condition('Ready', 'Unknown'))),
        pod('p'),
        pod('q'),
      ],
    ],
  ])('gives %s with %s', (code, words, objects) => {
    expect(onlyAlarmOf(objects)).toMatchObject({
      code,
      text: expect.stringMatching(words),
    });
  });

  it('leads from a rollout through its pod to the claim and its class', () => {
    const pending = claim('data', {
      spec: { volumeName: undefined, storageClassName: 'fast' },
      status: { phase: 'Pending' },
    });
    expect(
      onlyAlarmOf([
        stalled,
        set,
        changed(unscheduled(mounting('data')), ownedBy(set)),
        pending,
        storageClass('fast'),
      ]).chain,
    ).toEqual([
      'Deployment/shop/web',
      'ReplicaSet/shop/web-1',
      'Pod/shop/waiter',
      'PersistentVolumeClaim/shop/data',
      'StorageClass/fast',
    ]);
  });
});

describe('a pod whose volume is tied to a zone', () => {
  it('names the zone where nodes were not read', () => {
    const pinned = claim('data');
    const zone = { key: 'zone', operator: 'In', values: ['east'] };
    const alarm = onlyAlarmOf(
      [
        pinned,
        volumeOf(pinned, {
          spec: {
            nodeAffinity: {
              required: { nodeSelectorTerms: [{ matchExpressions: [zone] }] },
            },
          },
        }),
        unscheduled(
          mounting('data'),
          30,
          '1 node(s) had volume node affinity conflict, 9 Insufficient cpu',
        ),
      ],
      { unread: ['Node'] },
    );
    expect(alarm.summary).toContain('zone=east');
    expect(alarm.chain).toContain('PersistentVolume/pv-data');
  });
});
