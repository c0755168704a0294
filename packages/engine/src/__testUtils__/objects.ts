export const NOW = new Date('2030-03-05T12:00:00Z');

export function minutesAgo(minutes) {
  return new Date(NOW.getTime() - minutes * 60_000).toISOString();
}

function merge(base, change) {
  const isPlain = value =>
    value && typeof value === 'object' && !Array.isArray(value);
  if (!isPlain(base) || !isPlain(change)) return change;
  return Object.fromEntries(
    [...new Set([...Object.keys(base), ...Object.keys(change)])].map(key => [
      key,
      key in change ? merge(base[key], change[key]) : base[key],
    ]),
  );
}

/** A copy with the changes merged in. Arrays are replaced. */
export function changed(base, ...changes) {
  return changes.reduce(merge, base);
}

/** Gives `(name, ...changes) => object`: an hour old, in namespace `shop`, with a UID. */
export function builder(
  apiVersion,
  kind,
  defaults = {},
  { namespaced = true } = {},
) {
  return (name, ...changes) => {
    const metadata = {
      name,
      generation: 1,
      resourceVersion: '1',
      creationTimestamp: minutesAgo(60),
      ...(namespaced ? { namespace: 'shop' } : {}),
    };
    const built = changed({ apiVersion, kind, metadata }, defaults, ...changes);
    return changed(
      {
        metadata: { uid: `${kind}-${built.metadata.namespace ?? ''}-${name}` },
      },
      built,
    );
  };
}

export function condition(
  type,
  status,
  reason = '',
  message = '',
  minutes = 30,
) {
  return {
    type,
    status,
    reason,
    message,
    lastTransitionTime: minutesAgo(minutes),
  };
}

export const withConditions = (...conditions) => ({ status: { conditions } });
export const inNamespace = name => ({ metadata: { namespace: name } });
export const labelled = labels => ({ metadata: { labels } });
export const annotated = annotations => ({ metadata: { annotations } });
export const ofEntity = id => labelled({ 'backstage.io/kubernetes-id': id });

export const ownedBy = ({ apiVersion, kind, metadata: { name, uid } }) => ({
  metadata: {
    ownerReferences: [{ apiVersion, kind, name, uid, controller: true }],
  },
});

export const deletedAgo = (minutes, ...finalizers) => ({
  metadata: { deletionTimestamp: minutesAgo(minutes), finalizers },
});

/** The labels that Flux puts on what a HelmRelease or a Kustomization applies. */
export function appliedBy({ apiVersion, metadata }) {
  const [group] = apiVersion.split('/');
  return labelled({
    [`${group}/name`]: metadata.name,
    [`${group}/namespace`]: metadata.namespace,
  });
}

export function trackedBy(applicationName, object) {
  const group = object.apiVersion.includes('/')
    ? object.apiVersion.split('/')[0]
    : '';
  const { namespace = '', name } = object.metadata;
  return changed(
    object,
    annotated({
      'argocd.argoproj.io/tracking-id': `${applicationName}:${group}/${object.kind}:${namespace}/${name}`,
    }),
  );
}

/** Part of a pod spec. */
export const mounting = (...claimNames) => ({
  volumes: claimNames.map(claimName => ({
    name: claimName,
    persistentVolumeClaim: { claimName },
  })),
});

const podSpec = {
  containers: [{ name: 'main', image: 'registry.test/app:1' }],
};
const template = { spec: podSpec };
const clusterScoped = { namespaced: false };
const oneReady = {
  observedGeneration: 1,
  replicas: 1,
  readyReplicas: 1,
  availableReplicas: 1,
  updatedReplicas: 1,
};

export const pod = builder('v1', 'Pod', {
  spec: { ...podSpec, nodeName: 'node-1' },
  status: {
    phase: 'Running',
    conditions: [condition('Ready', 'True')],
    containerStatuses: [
      {
        name: 'main',
        ready: true,
        restartCount: 0,
        state: { running: { startedAt: minutesAgo(59) } },
      },
    ],
  },
});

export const exited = (exitCode, details = {}) => ({
  status: {
    phase: exitCode ? 'Failed' : 'Succeeded',
    conditions: [condition('Ready', 'False')],
    containerStatuses: [
      {
        name: 'main',
        state: {
          terminated: {
            exitCode,
            reason: exitCode ? 'Error' : 'Completed',
            finishedAt: minutesAgo(30),
            ...details,
          },
        },
      },
    ],
  },
});

export const waiting = (reason, message = '') => ({
  status: {
    phase: 'Pending',
    conditions: [condition('Ready', 'False')],
    containerStatuses: [
      {
        name: 'main',
        ready: false,
        restartCount: 0,
        state: { waiting: { reason, message } },
      },
    ],
  },
});

export const crashing = (restartCount = 9) => ({
  status: {
    conditions: [condition('Ready', 'False')],
    containerStatuses: [
      {
        name: 'main',
        ready: false,
        restartCount,
        state: { waiting: { reason: 'CrashLoopBackOff' } },
        lastState: {
          terminated: {
            exitCode: 1,
            reason: 'Error',
            message: 'no topology label',
            startedAt: minutesAgo(2),
            finishedAt: minutesAgo(2),
          },
        },
      },
    ],
  },
});

export const job = builder('batch/v1', 'Job', {
  spec: { template },
  status: { startTime: minutesAgo(60) },
});
export const jobComplete = {
  status: { succeeded: 1, conditions: [condition('Complete', 'True')] },
};
export const jobFailedWith = (reason = 'BackoffLimitExceeded') => ({
  status: { failed: 1, conditions: [condition('Failed', 'True', reason)] },
});
export const cronJob = builder('batch/v1', 'CronJob', {
  spec: { schedule: '0 3 1 1 *', jobTemplate: { spec: { template } } },
});

export const deployment = builder('apps/v1', 'Deployment', {
  spec: { replicas: 1, template },
  status: oneReady,
});
export const replicaSet = builder('apps/v1', 'ReplicaSet', {
  spec: { replicas: 1, template },
  status: oneReady,
});
export const statefulSet = builder('apps/v1', 'StatefulSet', {
  spec: { replicas: 1, template },
  status: oneReady,
});
export const daemonSet = builder('apps/v1', 'DaemonSet', {
  spec: { template },
  status: {
    observedGeneration: 1,
    desiredNumberScheduled: 1,
    updatedNumberScheduled: 1,
    numberReady: 1,
  },
});

export const namespace = builder('v1', 'Namespace', {}, clusterScoped);
export const node = builder(
  'v1',
  'Node',
  withConditions(condition('Ready', 'True')),
  clusterScoped,
);
export const service = builder('v1', 'Service');
export const configMap = builder('v1', 'ConfigMap');
export const secret = builder('v1', 'Secret');
export const apiService = builder(
  'apiregistration.k8s.io/v1',
  'APIService',
  {},
  clusterScoped,
);
export const definition = builder(
  'apiextensions.k8s.io/v1',
  'CustomResourceDefinition',
  {},
  clusterScoped,
);
export const csiDriver = builder(
  'storage.k8s.io/v1',
  'CSIDriver',
  {},
  clusterScoped,
);
export const storageClass = builder(
  'storage.k8s.io/v1',
  'StorageClass',
  {},
  clusterScoped,
);
export const volume = builder(
  'v1',
  'PersistentVolume',
  {
    spec: { persistentVolumeReclaimPolicy: 'Delete' },
    status: { phase: 'Bound' },
  },
  clusterScoped,
);

export function claim(name, ...changes) {
  return builder('v1', 'PersistentVolumeClaim', {
    spec: { volumeName: `pv-${name}` },
    status: { phase: 'Bound' },
  })(name, ...changes);
}

export function volumeOf(
  { metadata: { name, namespace: claimNamespace, uid }, spec },
  ...changes
) {
  return volume(
    spec.volumeName,
    { spec: { claimRef: { namespace: claimNamespace, name, uid } } },
    ...changes,
  );
}

export function event(
  { apiVersion, kind, metadata },
  reason,
  message,
  ...changes
) {
  const { name, uid } = metadata;
  return builder('v1', 'Event')(
    `${name}.${reason}`,
    inNamespace(metadata.namespace ?? 'default'),
    {
      type: 'Warning',
      reason,
      message,
      count: 1,
      firstTimestamp: minutesAgo(30),
      lastTimestamp: minutesAgo(1),
    },
    {
      involvedObject: {
        apiVersion,
        kind,
        name,
        namespace: metadata.namespace,
        uid,
      },
    },
    ...changes,
  );
}

const fluxReady = {
  status: { observedGeneration: 1, conditions: [condition('Ready', 'True')] },
};
export const helmRelease = builder(
  'helm.toolkit.fluxcd.io/v2',
  'HelmRelease',
  fluxReady,
);
export const kustomization = builder(
  'kustomize.toolkit.fluxcd.io/v1',
  'Kustomization',
  { ...fluxReady, spec: { prune: true } },
);

export const application = builder('argoproj.io/v1alpha1', 'Application', {
  metadata: { namespace: 'argocd' },
  spec: {
    project: 'default',
    destination: {
      server: 'https://kubernetes.default.svc',
      namespace: 'shop',
    },
  },
  status: { health: { status: 'Healthy' }, sync: { status: 'Synced' } },
});
export const appProject = builder(
  'argoproj.io/v1alpha1',
  'AppProject',
  inNamespace('argocd'),
);
