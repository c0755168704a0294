import { ID } from './fixtures';

export const MINUTE = 60_000;
export const iso = time => new Date(time).toISOString();

export const conditionAt = (time, type, status, reason = '', message = '') => ({
  type,
  status,
  reason,
  message,
  lastTransitionTime: iso(time),
});

/** An object of the component whose id is its namespace. `born` also sets its UID. */
export function manifest(
  apiVersion,
  kind,
  path,
  born,
  { metadata = {}, ...rest },
) {
  const [name, namespace] = path.split('/').reverse();
  return {
    apiVersion,
    kind,
    metadata: {
      namespace,
      name,
      uid: `${kind}-${path}-${born}`,
      generation: 1,
      creationTimestamp: iso(born),
      ...metadata,
      labels: { ...(namespace && { [ID]: namespace }), ...metadata.labels },
    },
    ...rest,
  };
}

export const childOf = ({ apiVersion, kind, metadata: { name, uid } }) => ({
  ownerReferences: [{ apiVersion, kind, name, uid, controller: true }],
});

export const appliedBy = ({ apiVersion, metadata }) => {
  const [group] = apiVersion.split('/');
  return {
    [`${group}/name`]: metadata.name,
    [`${group}/namespace`]: metadata.namespace,
  };
};

export const nodeAt = (name, since, status = 'True') =>
  manifest('v1', 'Node', name, 0, {
    status: { conditions: [conditionAt(since, 'Ready', status)] },
  });

const podStatus = (born, readySince, container, phase = 'Running') => ({
  phase,
  startTime: iso(born),
  conditions: [
    conditionAt(readySince, 'Ready', container.ready ? 'True' : 'False'),
  ],
  containerStatuses: [
    { name: 'main', ready: false, restartCount: 0, ...container },
  ],
});

/** By how it behaves, the status at `now` of a pod that was created at `born`. */
export const podStatuses = {
  runs: born =>
    podStatus(born, born, {
      ready: true,
      state: { running: { startedAt: iso(born) } },
    }),
  cannotPull: (born, now) =>
    podStatus(
      born,
      born,
      {
        state: {
          waiting: {
            reason:
              now - born < 10_000 ? 'ContainerCreating' : 'ImagePullBackOff',
          },
        },
      },
      'Pending',
    ),
  /** It is ready for 20 seconds, crashes, and backs off as the kubelet does. */
  crashes(born, now, message = 'no topology label') {
    let lastState;
    for (let restartCount = 0, start = born; ; restartCount++) {
      const crash = start + 20_000;
      if (now < crash)
        return podStatus(born, start, {
          ready: true,
          restartCount,
          lastState,
          state: { running: { startedAt: iso(start) } },
        });
      lastState = {
        terminated: {
          exitCode: 1,
          reason: 'Error',
          message,
          startedAt: iso(start),
          finishedAt: iso(crash),
        },
      };
      start = crash + Math.min(10_000 * 2 ** restartCount, 5 * MINUTE);
      if (now < start)
        return podStatus(born, crash, {
          restartCount,
          lastState,
          state: { waiting: { reason: 'CrashLoopBackOff' } },
        });
    }
  },
};

/** A Deployment with these pods, each `{ born, node, status }`. */
export function deploymentWith(path, born, pods, labels = {}) {
  const ready = pods.filter(
    ({ status }) => status.containerStatuses[0].ready,
  ).length;
  const containers = [{ name: 'main', image: `registry.test/${path}:1` }];
  const counts = {
    spec: { replicas: pods.length, template: { spec: { containers } } },
    status: {
      observedGeneration: 1,
      replicas: pods.length,
      updatedReplicas: pods.length,
      readyReplicas: ready,
      availableReplicas: ready,
    },
  };
  const deployment = manifest('apps/v1', 'Deployment', path, born, {
    metadata: { labels },
    ...counts,
  });
  const set = manifest('apps/v1', 'ReplicaSet', `${path}-r1`, born, {
    metadata: childOf(deployment),
    ...counts,
  });
  return [
    deployment,
    set,
    ...pods.map(({ born: created, node = 'node-0', status }, index) =>
      manifest(
        'v1',
        'Pod',
        `${path}-${index}-${created.toString(36)}`,
        created,
        {
          metadata: childOf(set),
          spec: { nodeName: node, containers },
          status,
        },
      ),
    ),
  ];
}

/** By state, what a HelmRelease says from `since` on. */
const releaseConditions = {
  ready: since => [conditionAt(since, 'Ready', 'True')],
  installing: since => [
    conditionAt(since, 'Reconciling', 'True', 'Progressing'),
    conditionAt(since, 'Ready', 'Unknown', 'Progressing', 'Running install'),
  ],
  stalled: (
    since,
    message = 'Helm install failed: context deadline exceeded',
  ) => [
    conditionAt(
      since,
      'Stalled',
      'True',
      'RetriesExceeded',
      'Failed to install after 1 attempt(s)',
    ),
    conditionAt(since, 'Ready', 'False', 'InstallFailed', message),
    conditionAt(since, 'Released', 'False', 'InstallFailed', message),
  ],
  waiting: (since, message) => [
    conditionAt(since, 'Ready', 'False', 'DependencyNotReady', message),
  ],
};

export const releaseAt = (
  path,
  born,
  state,
  { since = born, message = undefined, spec = {} } = {},
) =>
  manifest('helm.toolkit.fluxcd.io/v2', 'HelmRelease', path, born, {
    spec,
    status: {
      observedGeneration: 1,
      conditions: releaseConditions[state](since, message),
    },
  });

/** `outcome` is `Complete` or `Failed`, and left out while it runs. */
export const jobAt = (path, born, outcome?, ended = born) =>
  manifest('batch/v1', 'Job', path, born, {
    status: {
      startTime: iso(born),
      active: outcome ? 0 : 1,
      conditions: outcome && [
        conditionAt(ended, outcome, 'True', 'BackoffLimitExceeded'),
      ],
    },
  });
