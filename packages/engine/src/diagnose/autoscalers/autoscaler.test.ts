import {
  able,
  active,
  autoscaler,
  BELOW_MINIMUM,
  DOWN,
  rescaled,
  UP,
  usingCpu,
  withHistory,
} from '../../__testUtils__/autoscalers';
import {
  alarmsOf,
  findingsOf,
  onlyAlarmOf,
} from '../../__testUtils__/diagnose';
import {
  apiService,
  application,
  condition,
  crashing,
  deployment,
  minutesAgo,
  ownedBy,
  pod,
  replicaSet,
  trackedBy,
  withConditions,
} from '../../__testUtils__/objects';

const web = deployment('web');
const scaled = [web, autoscaler('web')];
const codesOf = (objects, options = {}) =>
  alarmsOf(objects, options).map(({ code }) => code);
const blind = (message, reason = 'FailedGetResourceMetric') =>
  autoscaler(
    'web',
    withConditions(able, condition('ScalingActive', 'False', reason, message)),
    { status: { currentMetrics: [] } },
  );

describe('flapping', () => {
  it.each([
    [[3, 4], 2, []],
    [[3, 5, 3], 2, []],
    [[2, 3, 4, 5, 6, 5, 4, 3, 2], 2, []],
    [[3, 4, 3, 4, 3], 2, ['autoscaler.flapping']],
    [[3, 5, 3, 5, 3], 20, []],
    [[3, 5, 3, 5, 3, 5, 3], 14, ['autoscaler.flapping']],
  ])('in the counts %j, %i minutes apart, gives %j', (counts, gap, codes) => {
    expect(codesOf(scaled, withHistory(counts, { gap }))).toEqual(codes);
  });

  it('does not blame the autoscaler for changes by others', () => {
    expect(
      codesOf(scaled, withHistory([3, 5, 3, 5, 3, 5], { by: () => 'other' })),
    ).toEqual([]);
  });

  it.each([
    [
      'folded events',
      [rescaled(5, UP, 4, 20, 3), rescaled(3, DOWN, 4, 18, 1)],
      ['autoscaler.flapping'],
    ],
    [
      'one rise and fall',
      [rescaled(5, UP, 1, 20), rescaled(3, DOWN, 1, 5)],
      [],
    ],
    [
      'a daily rhythm',
      [rescaled(5, UP, 9, 11_560, 40), rescaled(3, DOWN, 9, 11_525, 5)],
      [],
    ],
    [
      'old events',
      [rescaled(5, UP, 9, 70, 45), rescaled(3, DOWN, 9, 68, 43)],
      [],
    ],
  ])('with too little history, judges %s', (_name, events, codes) => {
    expect(codesOf([scaled, events])).toEqual(codes);
    expect(codesOf([scaled, events], withHistory([3]))).toEqual(codes);
  });

  it('shows the metrics of each change, and does not change with the clock', () => {
    const history = withHistory([3, 5, 3, 5, 3]);
    const finding = onlyAlarmOf(scaled, history);
    expect(finding.text).toMatch(
      /between 3 and 5 replicas.+3 to 5 replicas: .+cpu 83% against a target of 50%/s,
    );
    expect(
      onlyAlarmOf(scaled, { ...history, now: new Date(minutesAgo(-25)) }),
    ).toEqual(finding);
  });

  it('hints at warm-up only where the scale-up followed a release', () => {
    const releasedAt = minutes => [
      scaled,
      replicaSet('web-2', ownedBy(web), {
        metadata: { creationTimestamp: minutesAgo(minutes) },
      }),
      rescaled(6, UP, 1, 11),
      rescaled(3, DOWN, 1, 3),
    ];
    expect(findingsOf(releasedAt(12))).toMatchObject([
      { code: 'autoscaler.warm-up', severity: 'info' },
    ]);
    expect(findingsOf(releasedAt(50))).toEqual([]);
    const [, ...events] = releasedAt(12);
    const justCreated = deployment('web', {
      metadata: { creationTimestamp: minutesAgo(12) },
    });
    expect(findingsOf([justCreated, autoscaler('web'), ...events])).toEqual([]);
  });
});

describe('a fight over replicas', () => {
  it('names the manager, and does not blame the metrics', () => {
    const finding = onlyAlarmOf([
      trackedBy('storefront', web),
      application('storefront'),
      blind('no metrics returned'),
      rescaled(2, BELOW_MINIMUM, 12, 40, 1),
    ]);
    expect(finding.code).toBe('autoscaler.contested');
    expect(finding.chain.at(-1)).toBe('Application/argocd/storefront');
    expect(finding.text).toMatch(/`storefront`.+RespectIgnoreDifferences/s);
  });

  it('shows in events that reach one size from one side', () => {
    expect(codesOf([scaled, rescaled(5, UP, 4, 35, 2)])).toEqual([
      'autoscaler.contested',
    ]);
    expect(codesOf([scaled, rescaled(5, UP, 9, 11_522, 2)])).toEqual([]);
    expect(codesOf([scaled, rescaled(2, BELOW_MINIMUM, 1, 2)])).toEqual([]);
  });

  it('shows in the history', () => {
    const by = (from, to) => (to > from ? 'autoscaler' : 'other');
    expect(codesOf(scaled, withHistory([5, 3, 5, 3, 5, 3, 5], { by }))).toEqual(
      ['autoscaler.contested'],
    );
  });
});

describe('missing metrics', () => {
  it('names the container without a request', () => {
    const containers = [
      { name: 'main', resources: { requests: { cpu: '1' } } },
      { name: 'proxy' },
    ];
    const { summary } = onlyAlarmOf([
      web,
      pod('web-1', ownedBy(web), { spec: { containers } }),
      blind('failed to get cpu utilization: missing request for cpu'),
    ]);
    expect(summary).toContain('no `cpu` request on container `proxy`.');
  });

  it('folds into a dead metrics API', () => {
    const api = apiService(
      'v1beta1.metrics.k8s.io',
      withConditions(condition('Available', 'False', 'MissingEndpoints')),
    );
    expect(
      onlyAlarmOf([web, api, blind('unable to fetch metrics')]),
    ).toMatchObject({
      code: 'api-service.unavailable',
      chain: [
        'HorizontalPodAutoscaler/shop/web',
        'APIService/v1beta1.metrics.k8s.io',
      ],
    });
  });

  it('folds into crashing pods', () => {
    const finding = onlyAlarmOf([
      web,
      pod('web-1', ownedBy(web), crashing()),
      blind('did not receive metrics'),
    ]);
    expect(finding.code).toMatch(/^pod\./);
    expect(finding.chain[0]).toBe('HorizontalPodAutoscaler/shop/web');
  });

  it('quotes the controller where it knows no more', () => {
    expect(
      onlyAlarmOf([
        web,
        blind('no metric queue_depth', 'FailedGetExternalMetric'),
      ]).summary,
    ).toContain('no metric queue_depth');
  });
});

it.each([
  ['deployments/scale.apps "web" not found', 30, ['autoscaler.target-missing']],
  ['deployments/scale.apps "web" not found', 1, []],
  [
    'no matches for kind "Deployment" in group "extensions"',
    30,
    ['autoscaler.cannot-scale'],
  ],
])('after “%s” for %i minutes gives %j', (message, minutes, codes) => {
  const failing = condition(
    'AbleToScale',
    'False',
    'FailedGetScale',
    message,
    minutes,
  );
  expect(codesOf([autoscaler('web', withConditions(failing))])).toEqual(codes);
});

it.each([
  ['for long', {}, ['autoscaler.saturated']],
  ['since a moment ago', { status: { lastScaleTime: minutesAgo(3) } }, []],
  ['that is also its minimum', { spec: { minReplicas: 6 } }, []],
  ['with the load gone', usingCpu(20), []],
])('judges an autoscaler at a maximum %s', (_name, change, codes) => {
  const full = autoscaler(
    'web',
    withConditions(
      able,
      active,
      condition('ScalingLimited', 'True', 'TooManyReplicas'),
    ),
    usingCpu(140),
    { status: { currentReplicas: 6, desiredReplicas: 6 } },
    change,
  );
  expect(codesOf([web, full])).toEqual(codes);
});
