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
