import {
  alarmsOf,
  findingsOf,
  onlyAlarmOf,
} from '../../__testUtils__/diagnose';
import {
  annotated,
  builder,
  changed,
  claim,
  condition,
  deployment,
  event,
  job,
  ownedBy,
  pod,
  replicaSet,
  service,
  statefulSet,
  volume,
  waiting,
  withConditions,
} from '../../__testUtils__/objects';
import { createdAgo, withPodSpec } from '../../__testUtils__/workloads';

const refused = message => [job('j'), event(job('j'), 'FailedCreate', message)];
const none = {
  status: { replicas: 0, readyReplicas: 0, availableReplicas: 0 },
};
const stalled = deployment(
  'web',
  none,
  withConditions(condition('Progressing', 'False')),
);
const calling = value =>
  deployment(
    'web',
    withPodSpec({
      containers: [{ name: 'main', env: [{ name: 'API_URL', value }] }],
    }),
  );
const api = (spec = {}) =>
  service('api-svc', {
    spec: { ports: [{ port: 80, targetPort: 8000 }], ...spec },
  });

describe('workloads', () => {
  it.each([
    [
      'workload.pod-not-created',
      /account `ghost`/,
      [job('j', withPodSpec({ serviceAccountName: 'ghost' }))],
    ],
    [
      'workload.pod-not-created',
      /quota `q`/,
      [
        job('j'),
        builder('v1', 'ResourceQuota')('q', {
          status: { hard: { pods: 2 }, used: { pods: 2 } },
        }),
      ],
    ],
    [
      'workload.pod-not-created',
      /level `restricted`/,
      refused('violates PodSecurity "restricted": privileged'),
    ],
    [
      'workload.pod-not-created',
      /`policy.test` does not answer/,
      refused('failed calling webhook "policy.test"'),
    ],
    ['workload.pod-not-created', /no event is left/, [job('j')]],
    [
      'workload.pod-not-created',
      /quota `q`[^]*stalled/,
      [
        stalled,
        replicaSet(
          'web-1',
          ownedBy(stalled),
          none,
          withConditions(
            condition(
              'ReplicaFailure',
              'True',
              'FailedCreate',
              'exceeded quota: q, used: 2',
            ),
          ),
        ),
      ],
    ],
    ['workload.rollout-stalled', /0 of 1/, [stalled]],
    ['workload.unavailable', /0 of 1/, [statefulSet('db', none)]],
    [
      'workload.dangling-address',
      /`shop\/api`.*`api-svc.shop` on port 80/,
      [calling('http://api.shop.svc'), api()],
    ],
    [
      'workload.dangling-address',
      /Use port 80/,
      [calling('http://api-svc:8000'), api()],
    ],
    ['claim.lost', /pv-data/, [claim('data', { status: { phase: 'Lost' } })]],
    [
      'volume.failed',
      /in use/,
      [volume('v', { status: { phase: 'Failed', message: 'in use' } })],
    ],
  ])('gives %s with %s', (code, words, objects) => {
    expect(onlyAlarmOf(objects)).toMatchObject({
      code,
      text: expect.stringMatching(words),
    });
  });

  it.each([
    [
      'a headless Service',
      [calling('http://api-svc:8000'), api({ clusterIP: 'None' })],
    ],
    ['an external host', [calling('https://example.com')]],
    ['a short name unlike any Service', [calling('http://mainframe'), api()]],
    [
      'a scale-up',
      [
        statefulSet('db', { spec: { replicas: 3 } }),
        pod(
          'db-1',
          ownedBy(statefulSet('db')),
          createdAgo(1),
          waiting('ContainerCreating'),
        ),
      ],
    ],
  ])('is quiet about %s', (_, objects) => {
    expect(alarmsOf(objects)).toEqual([]);
  });

  it('does not miss a Service where none was read', () => {
    expect(
      findingsOf([calling('http://api.shop.svc')], { unread: ['Service'] }),
    ).toEqual([]);
  });
});

describe('a log alert', () => {
  const engine = changed(
    deployment('engine'),
    annotated({ 'reconciliation-health/log-alert': 'create job' }),
  );
  const findingsWith = seen =>
    findingsOf([engine], {
      observations: {
        logs: new Map([
          [
            'apps/Deployment/shop/engine',
            {
              pod: { group: '', kind: 'Pod', name: 'p' },
              container: 'main',
              ...seen,
            },
          ],
        ]),
      },
    });

  it('keeps the line out of the summary, redacted and restricted', () => {
    const [{ summary, evidence }] = findingsWith({
      line: 'create job: token=abc',
      count: 1,
    });
    expect(summary).toBe(
      'Deployment `engine` has logged its alert text `create job`.',
    );
    expect(evidence[0]).toMatchObject({
      text: 'create job: token=[redacted]',
      restrictedTo: { name: 'engine' },
    });
  });

  it('informs of a failed read', () => {
    expect(findingsWith({ error: 'Forbidden' })).toMatchObject([
      { code: 'workload.log-unreadable', severity: 'info' },
    ]);
  });
});
