const startedAt = '2026-03-01T10:00:00Z';

export function job(
  name: string,
  outcome: 'Failed' | 'Complete',
  {
    namespace = 'shop',
    message = 'Job has reached the specified backoff limit',
  } = {},
) {
  const failed = outcome === 'Failed';
  const condition = {
    type: outcome,
    status: 'True',
    lastTransitionTime: startedAt,
  };
  return {
    apiVersion: 'batch/v1',
    kind: 'Job',
    metadata: { name, namespace, creationTimestamp: startedAt },
    spec: { backoffLimit: 0 },
    status: {
      startTime: startedAt,
      [failed ? 'failed' : 'succeeded']: 1,
      conditions: [
        failed
          ? { ...condition, reason: 'BackoffLimitExceeded', message }
          : condition,
      ],
    },
  };
}

export function list(...items: unknown[]) {
  return { apiVersion: 'v1', items, kind: 'List' };
}

/** A Deployment and its ReplicaSets, one for each image and value of the variable `TOKEN`. Only the first has a ready pod. */
export function rolledOut(name, ...revisions) {
  const made = (kind, id, [image, value], metadata) => ({
    apiVersion: 'apps/v1',
    kind,
    metadata: {
      namespace: 'shop',
      name: id,
      uid: id,
      creationTimestamp: startedAt,
      ...metadata,
    },
    spec: {
      replicas: 1,
      template: {
        spec: {
          containers: [{ name, image, env: [{ name: 'TOKEN', value }] }],
        },
      },
    },
  });
  const numbered = number => ({
    annotations: { 'deployment.kubernetes.io/revision': String(number) },
  });
  const owner = {
    apiVersion: 'apps/v1',
    kind: 'Deployment',
    name,
    uid: name,
    controller: true,
  };
  return [
    made('Deployment', name, revisions.at(-1), numbered(revisions.length)),
    ...revisions.map((revision, index) => ({
      ...made('ReplicaSet', `${name}-${index}`, revision, {
        ...numbered(index + 1),
        ownerReferences: [owner],
      }),
      status: {
        replicas: 1,
        readyReplicas: Number(index === 0),
        availableReplicas: Number(index === 0),
      },
    })),
  ];
}
