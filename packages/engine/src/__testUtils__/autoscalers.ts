import { builder, condition, event, minutesAgo } from './objects';

export const able = condition('AbleToScale', 'True', 'ReadyForNewScale');
export const active = condition('ScalingActive', 'True', 'ValidMetricFound');

export const usingCpu = averageUtilization => ({
  status: {
    currentMetrics: [
      { resource: { name: 'cpu', current: { averageUtilization } } },
    ],
  },
});

export const autoscaler = builder('autoscaling/v2', 'HorizontalPodAutoscaler', {
  metadata: { creationTimestamp: minutesAgo(100_000) },
  spec: {
    scaleTargetRef: { apiVersion: 'apps/v1', kind: 'Deployment', name: 'web' },
    minReplicas: 2,
    maxReplicas: 6,
    metrics: [
      { resource: { name: 'cpu', target: { averageUtilization: 50 } } },
    ],
  },
  status: {
    currentReplicas: 3,
    desiredReplicas: 3,
    conditions: [able, active],
    ...usingCpu(48).status,
  },
});

export const UP =
  'cpu resource utilization (percentage of request) above target';
export const DOWN = 'All metrics below target';
export const BELOW_MINIMUM =
  'Current number of replicas below Spec.MinReplicas';

/** A folded event, first and last seen that many minutes ago. */
export function rescaled(size, reason, count, first, last = first) {
  return event(
    autoscaler('web'),
    'SuccessfulRescale',
    `New size: ${size}; reason: ${reason}`,
    {
      metadata: { name: `web.${size}.${first}` },
      type: 'Normal',
      count,
      firstTimestamp: minutesAgo(first),
      lastTimestamp: minutesAgo(last),
    },
  );
}

/** Options for an evaluation: the counts follow each other `gap` minutes apart, the last one `gap` minutes ago. */
export function withHistory(
  counts,
  { gap = 2, by = (_from, _to) => 'autoscaler' } = {},
) {
  const changes = counts.map((to, index) => ({
    at: minutesAgo((counts.length - index) * gap),
    from: counts[index - 1],
    to,
    by: index ? by(counts[index - 1], to) : 'unknown',
    state: {
      replicas: to,
      minReplicas: 2,
      maxReplicas: 6,
      metrics: [{ name: 'cpu', current: '83%', target: '50%', ratio: 1.66 }],
      conditions: [],
    },
  }));
  return {
    observations: {
      replicaHistory: new Map([
        ['autoscaling/HorizontalPodAutoscaler/shop/web', changes],
      ]),
    },
  };
}
