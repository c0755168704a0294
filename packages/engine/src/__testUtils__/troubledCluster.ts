import { autoscaler, DOWN, rescaled, UP } from './autoscalers';
import { applicationSet, box, gitRepository, notReady } from './gitOpsObjects';
import {
  annotated,
  apiService,
  application,
  appliedBy,
  appProject,
  changed,
  claim,
  condition,
  configMap,
  crashing,
  cronJob,
  csiDriver,
  daemonSet,
  deletedAgo,
  deployment,
  event,
  exited,
  helmRelease,
  inNamespace,
  job,
  jobComplete,
  jobFailedWith,
  kustomization,
  labelled,
  mounting,
  namespace,
  node,
  ofEntity,
  ownedBy,
  pod,
  replicaSet,
  service,
  statefulSet,
  storageClass,
  trackedBy,
  volumeOf,
  waiting,
  withConditions,
} from './objects';
import { deadEndRelease, helmRecord, inventoried, synced } from './plans';

const ours = ofEntity('shop');
const podTemplate = spec => ({ spec: { template: { spec } } });
const unready = { status: { readyReplicas: 0, availableReplicas: 0 } };

function jobs() {
  const failed = job('migrate', ours, jobFailedWith());
  const nightly = cronJob('nightly', ours, {
    spec: {
      schedule: '*/5 * * * *',
      timeZone: 'Europe/Oslo',
      concurrencyPolicy: 'Forbid',
    },
    status: { active: [{ name: 'nightly-1' }] },
  });
  const run = job('nightly-1', ownedBy(nightly), { status: { active: 1 } });
  const unscheduled = {
    spec: {
      nodeName: undefined,
      nodeSelector: { dedicated: 'batch' },
      tolerations: [{ key: 'spot', operator: 'Exists' }],
      affinity: {
        nodeAffinity: {
          requiredDuringSchedulingIgnoredDuringExecution: {
            nodeSelectorTerms: [
              {
                matchExpressions: [
                  { key: 'zone', operator: 'In', values: ['a'] },
                ],
              },
            ],
          },
        },
      },
      containers: [
        {
          name: 'main',
          resources: { requests: { cpu: '500m', memory: '1Gi' } },
        },
      ],
    },
    status: {
      phase: 'Pending',
      containerStatuses: [],
      conditions: [
        condition(
          'PodScheduled',
          'False',
          'Unschedulable',
          '0/1 nodes are available',
        ),
      ],
    },
  };
  const refused = job(
    'export',
    podTemplate({ serviceAccountName: 'exporter' }),
  );
  return [
    [
      failed,
      pod(
        'migrate-1',
        ownedBy(failed),
        exited(2, { message: 'no such table' }),
      ),
    ],
    [
      nightly,
      run,
      pod('nightly-1-a', ownedBy(run), unscheduled),
      cronJob('missed', { spec: { schedule: '@every 1m' } }),
    ],
    [
      refused,
      event(refused, 'FailedCreate', 'serviceaccount "exporter" not found'),
    ],
  ];
}

function workloads() {
  const env = [
    { name: 'API_URL', value: 'http://apii.shop.svc:81' },
    {
      name: 'KEY',
      valueFrom: { configMapKeyRef: { name: 'settings', key: 'k' } },
    },
  ];
  const web = deployment(
    'web',
    ours,
    unready,
    podTemplate({ containers: [{ name: 'main', env }] }),
    withConditions(
      condition('Progressing', 'False', 'ProgressDeadlineExceeded'),
    ),
  );
  const set = replicaSet('web-1', ownedBy(web), unready);
  const db = statefulSet('db', unready, {
    spec: { volumeClaimTemplates: [{ metadata: { name: 'data' } }] },
  });
  return [
    [
      web,
      set,
      ...['a', 'b'].map(name =>
        pod(`web-1-${name}`, ownedBy(set), waiting('ImagePullBackOff')),
      ),
    ],
    [
      db,
      pod(
        'db-0',
        ownedBy(db),
        waiting('CreateContainerConfigError', 'secret "db" not found'),
      ),
      claim('data-db-0', {
        spec: { volumeName: '', storageClassName: 'fast' },
        status: { phase: 'Pending' },
      }),
    ],
    [
      service('api', { spec: { ports: [{ port: 80, targetPort: 81 }] } }),
      configMap('settings', { data: { a: 'b' } }),
      storageClass('slow', { volumeBindingMode: 'Immediate' }),
    ],
    [autoscaler('web'), rescaled(5, UP, 4, 6, 1), rescaled(3, DOWN, 4, 5, 0.5)],
    [
      node('node-1', labelled({ 'kubernetes.io/os': 'linux' }), {
        spec: { taints: [{ key: 'gpu', effect: 'NoSchedule' }] },
        status: { allocatable: { cpu: '2', memory: '4Gi', pods: '110' } },
      }),
    ],
  ];
}

function deletions() {
  const data = trackedBy(
    'shop',
    claim('data', deletedAgo(20, 'kubernetes.io/pvc-protection')),
  );
  const train = job('train', jobComplete);
  return [
    [
      application(
        'shop',
        ours,
        deletedAgo(20, 'resources-finalizer.argocd.argoproj.io'),
        synced(data),
      ),
      appProject('default'),
    ],
    [
      data,
      volumeOf(data),
      train,
      pod('train-1', ownedBy(train), exited(0), { spec: mounting('data') }),
    ],
    [
      namespace(
        'shop',
        annotated({ 'reconciliation-health/owners': 'team-a' }),
      ),
      namespace(
        'old',
        deletedAgo(30),
        withConditions(
          condition(
            'NamespaceDeletionDiscoveryFailure',
            'True',
            '',
            'metrics.k8s.io/v1beta1: stale',
          ),
        ),
      ),
    ],
    [
      apiService(
        'v1beta1.metrics.k8s.io',
        withConditions(condition('Available', 'False')),
      ),
      box('left', inNamespace('old'), deletedAgo(30, 'example.test/cleanup')),
    ],
  ];
}

function gitOps() {
  const release = deadEndRelease('disk', ours);
  const driver = daemonSet('driver', appliedBy(release), {
    status: { numberReady: 0 },
  });
  const csi = csiDriver('disk.test', appliedBy(release));
  const layer = kustomization(
    'apps',
    notReady('HealthCheckFailed'),
    inventoried(release),
    { spec: { sourceRef: { kind: 'GitRepository', name: 'fleet' } } },
  );
  const patches = [
    {
      target: { kind: 'Deployment', name: 'web' },
      patch: '- op: test\n  path: /spec/replicas\n  value: 1',
    },
  ];
  const waitsFor = (name, other) =>
    helmRelease(name, notReady('DependencyNotReady'), {
      spec: { dependsOn: [{ name: other }] },
    });
  return [
    [
      layer,
      changed(release, appliedBy(layer)),
      helmRecord(release, [driver, csi]),
      csi,
      driver,
      pod('driver-1', ownedBy(driver), crashing()),
    ],
    [
      kustomization(
        'overlay',
        notReady(
          'BuildFailed',
          'testing value /spec/replicas failed: test failed',
        ),
        { spec: { patches } },
      ),
      gitRepository('fleet', notReady('GitOperationFailed')),
    ],
    [
      waitsFor('egg', 'hen'),
      waitsFor('hen', 'egg'),
      box('store', notReady('Failed'), { status: { phase: 'Error' } }),
    ],
    [
      application('other', {
        status: {
          health: { status: 'Degraded' },
          sync: { status: 'OutOfSync' },
          operationState: { phase: 'Failed', message: 'hook failed' },
        },
      }),
      applicationSet('all', withConditions(condition('ErrorOccurred', 'True'))),
    ],
    [trackedBy('vanished', deployment('zombie'))],
  ];
}

/** Something of nearly every kind and every sort of trouble. */
export const troubledCluster = [
  jobs(),
  workloads(),
  deletions(),
  gitOps(),
].flat(2);
