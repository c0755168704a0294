import {
  able,
  active,
  autoscaler,
  rescaled,
  UP,
  usingCpu,
} from '../../__testUtils__/autoscalers';
import { snapshotOf } from '../../__testUtils__/diagnose';
import {
  annotated,
  condition,
  deployment,
  minutesAgo,
} from '../../__testUtils__/objects';
import { observeAutoscalers } from './observeAutoscalers';

const rescaling = condition('AbleToScale', 'True', 'SucceededRescale');

function status(currentReplicas, desiredReplicas, scaledMinutesAgo, cpu = 48) {
  return autoscaler('web', usingCpu(cpu), {
    status: {
      currentReplicas,
      desiredReplicas,
      lastScaleTime: minutesAgo(scaledMinutesAgo),
      conditions: [
        currentReplicas === desiredReplicas ? able : rescaling,
        active,
      ],
    },
  });
}

/** Scans a minute apart, the last one now. */
function record(...scans) {
  let last = new Map();
  return scans.flatMap((raws, index) => {
    const now = new Date(minutesAgo(scans.length - 1 - index));
    const changes = observeAutoscalers(snapshotOf([raws]).objects, last, now);
    last = new Map([...last, ...changes]);
    return [...changes.values()];
  });
}

const brief = changes =>
  changes.map(
    ({ from, to, by, state }) =>
      `${from ?? ''}>${to} ${by} ${state.metrics[0].current}`,
  );
const target = replicas => deployment('web', { spec: { replicas } });
const before = status(3, 3, 50);

it.each([
  ['target', [before, target(5)]],
  ['status', [status(3, 5, 2, 80), target(3)]],
])(
  'records a rescale once, with its metric, when the %s arrives first',
  (_first, between) => {
    expect(
      brief(
        record(
          [before, target(3)],
          between,
          [status(3, 5, 2, 80), target(5)],
          [status(5, 5, 2), target(5)],
        ),
      ),
    ).toEqual(['>3 unknown 48%', '3>5 autoscaler 80%']);
  },
);

it.each([
  ['a change by hand', [status(4, 4, 50)], '3>4 other 48%'],
  [
    'a rescale that was seen late',
    [status(5, 5, 1), rescaled(5, UP, 1, 1)],
    '3>5 autoscaler 48%',
  ],
  [
    'another count than it asked for',
    [status(4, 4, 1), rescaled(5, UP, 1, 1)],
    '3>4 unknown 48%',
  ],
  ['a change long after a rescale', [status(4, 4, 20)], '3>4 unknown 48%'],
  [
    'the undoing of a change that was never seen',
    [status(1, 3, 0)],
    '1>3 autoscaler 48%',
  ],
])('attributes %s', (_name, after, expected) => {
  expect(brief(record(before, after)).slice(1)).toEqual([expected]);
});

it('records nothing before the controller has looked', () => {
  expect(
    record(
      autoscaler('web', {
        status: { currentReplicas: 0, desiredReplicas: 0, conditions: [] },
      }),
    ),
  ).toEqual([]);
});

it('reads version 1 from its annotations, broken ones too', () => {
  const v1 = conditions =>
    autoscaler(
      'web',
      {
        apiVersion: 'autoscaling/v1',
        spec: { metrics: null, targetCPUUtilizationPercentage: 80 },
        status: {
          conditions: null,
          currentMetrics: null,
          currentCPUUtilizationPercentage: 20,
        },
      },
      annotated({
        'autoscaling.alpha.kubernetes.io/conditions': conditions,
        'autoscaling.alpha.kubernetes.io/metrics':
          '[{"pods":{"metricName":"rps","targetAverageValue":"10"}}]',
        'autoscaling.alpha.kubernetes.io/current-metrics':
          '[{"pods":{"metricName":"rps","currentAverageValue":"12500m"}}]',
      }),
    );
  expect(record(v1(JSON.stringify([able])))[0].state).toMatchObject({
    conditions: [{ type: 'AbleToScale', reason: 'ReadyForNewScale' }],
    metrics: [
      { name: 'rps', current: '12.5', target: '10', ratio: 1.25 },
      { name: 'cpu', current: '20%', target: '80%', ratio: 0.25 },
    ],
  });
  expect(record(v1('[{'))[0].state.conditions).toEqual([]);
});
