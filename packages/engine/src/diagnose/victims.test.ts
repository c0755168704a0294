import { alarmsOf, onlyAlarmOf, reportOf } from '../__testUtils__/diagnose';
import {
  helmChart,
  helmRepository,
  notReady,
} from '../__testUtils__/gitOpsObjects';
import {
  appliedBy,
  builder,
  changed,
  condition,
  crashing,
  helmRelease,
  inNamespace,
  minutesAgo,
  node,
  ofEntity,
  withConditions,
} from '../__testUtils__/objects';
import { app, serviceFor } from '../__testUtils__/serving';

const deadNode = node(
  'node-1',
  withConditions(condition('Ready', 'Unknown', '', '', 6)),
);
const stalled = (message = 'timeout') =>
  withConditions(
    condition(
      'Stalled',
      'True',
      'MissingRollbackTarget',
      'missing target release for rollback',
    ),
    condition('Ready', 'False', 'UpgradeFailed', message),
  );
const elsewhere = { spec: { nodeName: 'node-2' } };

function stuckRelease(namespaceName, pods) {
  const release = helmRelease('driver', inNamespace(namespaceName), stalled());
  return [
    release,
    ...app(
      'driver',
      { pods },
      inNamespace(namespaceName),
      appliedBy(release),
      ofEntity(namespaceName),
    ),
  ];
}
const cart = app('cart', {}, ofEntity('cart'));
const codesOf = ({ findings }) => findings.map(({ code }) => code).sort();

describe('a cause that reaches beyond a stuck release', () => {
  it.each(['storage', 'shop'])(
    'is a finding of its own, with the release in namespace %s',
    home => {
      const objects = [
        deadNode,
        cart,
        stuckRelease(home, [{}, changed(crashing(), elsewhere)]),
      ];
      expect(reportOf(objects, { id: 'cart' }).findings).toMatchObject([
        {
          code: 'node.not-ready',
          severity: 'critical',
          text: expect.not.stringContaining('driver'),
        },
      ]);
      const own = reportOf(objects, { id: home });
      expect(codesOf(own)).toEqual([
        'helm-release.missing-rollback-target',
        'node.not-ready',
      ]);
      expect(
        own.findings.find(({ code }) => code.startsWith('helm')).summary,
      ).toMatch(/^Deployment `driver` does not stay up/);
    },
  );

  it('is one row where only releases suffer from it', () => {
    const objects = [
      deadNode,
      stuckRelease('a', [{}]),
      stuckRelease('b', [{}]),
    ];
    const ofNode = alarmsOf(objects).filter(({ affects }) =>
      affects.includes('Node/node-1'),
    );
    expect(ofNode.map(({ code }) => code)).toEqual(['node.not-ready']);
  });

  it('leaves a release that a webhook refuses off the page of the webhook’s owners', () => {
    const policy = [inNamespace('policy'), ofEntity('policy')];
    const objects = [
      app('hook', { pods: [crashing()] }, ...policy),
      serviceFor('hook', ...policy),
      builder(
        'admissionregistration.k8s.io/v1',
        'ValidatingWebhookConfiguration',
        {},
        { namespaced: false },
      )('policy', {
        webhooks: [
          {
            name: 'check.test',
            clientConfig: { service: { namespace: 'policy', name: 'hook' } },
          },
        ],
      }),
      helmRelease(
        'web',
        ofEntity('web'),
        stalled('failed calling webhook "check.test": connection refused'),
      ),
    ];
    expect(codesOf(reportOf(objects, { id: 'policy' }))).toEqual([
      'pod.crash-loop',
    ]);
    expect(reportOf(objects, { id: 'web' }).findings[0].chain).toContain(
      'Deployment/policy/hook',
    );
  });

  it('is still taken in where it holds up only the release and its Service', () => {
    expect(
      onlyAlarmOf([stuckRelease('shop', [crashing()]), serviceFor('driver')])
        .code,
    ).toBe('helm-release.missing-rollback-target');
  });
});

it('shows a source that fails on each release that still runs its last chart', () => {
  const sourceRef = { kind: 'HelmRepository', name: 'charts' };
  const user = (name, spec = {}) => [
    helmRelease(name, ofEntity(name), {
      spec: { ...spec, chart: { spec: { chart: name, sourceRef } } },
    }),
    helmChart(
      `shop-${name}`,
      { spec: { sourceRef } },
      withConditions(condition('Ready', 'True')),
    ),
  ];
  const objects = [
    helmRepository('charts', notReady('Failed', 'no such host')),
    user('a'),
    user('b'),
    user('paused', { suspend: true }),
  ];
  expect(onlyAlarmOf(objects).affects).toEqual([
    'HelmRelease/shop/a',
    'HelmRelease/shop/b',
    'HelmRepository/shop/charts',
  ]);
  expect(reportOf(objects, { id: 'a' }).health).toBe('degraded');
});

describe('since', () => {
  const loop = (startedMinutesAgo, restarts) =>
    changed(crashing(restarts), {
      status: {
        startTime: minutesAgo(startedMinutesAgo),
        conditions: [condition('Ready', 'False', '', '', 2)],
      },
    });
  const unready = {
    status: { conditions: [condition('Ready', 'False', '', '', 40)] },
  };
  const progress = withConditions(
    condition('Progressing', 'False', 'ProgressDeadlineExceeded', '', 40),
  );

  it.each([
    [
      'the start of a pod that has crashed all its life',
      [app('web', { pods: [loop(26, 9)] })],
      26,
    ],
    [
      'the last crash of one that ran well for long',
      [app('web', { pods: [loop(55, 4)] })],
      2,
    ],
    [
      'the node’s outage, for a rollout that stalled before it',
      [deadNode, app('web', { pods: [unready] }, progress)],
      6,
    ],
    [
      'no earlier than the component',
      [
        changed(
          deadNode,
          withConditions(condition('Ready', 'Unknown', '', '', 50)),
        ),
        app('web', { minutes: 20 }),
      ],
      20,
    ],
  ])('is %s', (_, objects, minutes) => {
    const labelledObjects = objects
      .flat()
      .map(one =>
        one.kind === 'Deployment' ? changed(one, ofEntity('web')) : one,
      );
    expect(
      reportOf(labelledObjects, { id: 'web' }).findings.map(
        ({ since }) => since,
      ),
    ).toEqual([minutesAgo(minutes)]);
  });
});
