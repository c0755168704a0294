import {
  able,
  active,
  autoscaler,
  DOWN,
  rescaled,
  UP,
  usingCpu,
  withHistory,
} from '../../__testUtils__/autoscalers';
import {
  findingsOf,
  onlyAlarmOf,
  reportOf,
} from '../../__testUtils__/diagnose';
import {
  changed,
  condition,
  deployment,
  labelled,
  ofEntity,
  withConditions,
} from '../../__testUtils__/objects';

const web = deployment('web', ofEntity('web'));
const scaled = (...changes) => [web, autoscaler('web', ...changes)];

function quietDetailOf(objects, options = {}) {
  const { findings, autoscalers } = reportOf(objects, { id: 'web' }, options);
  expect(findings).toEqual([]);
  return autoscalers[0].detail;
}

it('leaves an autoscaler alone that idles at its minimum', () => {
  const idle = scaled(
    withConditions(
      able,
      active,
      condition('ScalingLimited', 'True', 'TooFewReplicas'),
    ),
    usingCpu(1),
    {
      status: { currentReplicas: 2, desiredReplicas: 2 },
    },
  );
  expect(quietDetailOf(idle)).toContain('its minimum');
});

it('explains stabilization and tolerance, and flags them only with reversals', () => {
  const stabilized = scaled(
    withConditions(
      condition('AbleToScale', 'True', 'ScaleDownStabilized'),
      active,
    ),
    usingCpu(5),
  );
  expect(quietDetailOf(stabilized)).toContain('stabilization window');
  expect(quietDetailOf(scaled(usingCpu(54)))).toContain('within tolerance');
  expect(onlyAlarmOf(stabilized, withHistory([3, 5, 3, 5, 3])).code).toBe(
    'autoscaler.flapping',
  );
});

it('shows the sum that keeps a count although the metric is below its target', () => {
  const memory = values => [{ resource: { name: 'memory', ...values } }];
  const objects = scaled({
    spec: { metrics: memory({ target: { averageValue: '400Mi' } }) },
    status: {
      currentMetrics: memory({ current: { averageValue: '314572800' } }),
    },
  });
  expect(quietDetailOf(objects)).toContain(
    '3 × 300Mi / 400Mi = 2.25, which rounds up to 3',
  );
});

it('mentions a target at zero only where nothing will wake it', () => {
  const off = withConditions(
    able,
    condition('ScalingActive', 'False', 'ScalingDisabled'),
  );
  expect(
    quietDetailOf(
      scaled(off, labelled({ 'scaledobject.keda.sh/name': 'web' })),
    ),
  ).toContain('zero');
  expect(findingsOf(scaled(off))).toMatchObject([
    { code: 'autoscaler.disabled', severity: 'info' },
  ]);
});

it('flags missing metrics only once they persist', () => {
  const missingFor = minutes =>
    scaled(
      withConditions(
        able,
        condition(
          'ScalingActive',
          'False',
          'FailedGetResourceMetric',
          'no metrics returned',
          minutes,
        ),
      ),
    );
  expect(quietDetailOf(missingFor(2))).toContain('waiting for metrics');
  expect(onlyAlarmOf(missingFor(20)).code).toBe('autoscaler.no-metrics');
});

it('accepts one extra replica, but not repeated reversals', () => {
  expect(
    findingsOf([scaled(), rescaled(4, UP, 1, 2)], withHistory([3, 4])),
  ).toEqual([]);
  expect(onlyAlarmOf(scaled(), withHistory([3, 4, 3, 4, 3])).code).toBe(
    'autoscaler.flapping',
  );
});

it('ignores the events of an earlier autoscaler of the same name', () => {
  const events = [rescaled(5, UP, 4, 20, 3), rescaled(3, DOWN, 4, 18, 1)];
  const earlier = events.map(one =>
    changed(one, { involvedObject: { uid: 'earlier' } }),
  );
  expect(findingsOf([scaled(), earlier])).toEqual([]);
  expect(onlyAlarmOf([scaled(), events]).code).toBe('autoscaler.flapping');
});
