import { alarmsOf, onlyAlarmOf } from '../../__testUtils__/diagnose';
import {
  builder,
  changed,
  claim,
  condition,
  event,
  job,
  jobFailedWith,
  labelled,
  minutesAgo,
  mounting,
  node,
  ownedBy,
  pod,
  statefulSet,
  storageClass,
  waiting,
  withConditions,
} from '../../__testUtils__/objects';
import {
  active,
  createdAgo,
  hourly,
  runOf,
  succeededAgo,
  unscheduled,
} from '../../__testUtils__/workloads';

const cron = hourly();
const decided = (type, minutes) => [
  job('j', withConditions(condition(type, 'True', '', '', minutes))),
];
const queued = job('j', { spec: { managedBy: 'kueue.x-k8s.io/multikueue' } });
const forbidding = (minutes, reason) => {
  const owner = hourly(
    { schedule: '* * * * *', concurrencyPolicy: 'Forbid' },
    {
      lastScheduleTime: minutesAgo(minutes),
      lastSuccessfulTime: minutesAgo(minutes + 1),
    },
  );
  return [
    owner,
    runOf(owner, minutes, active),
    event(owner, reason, 'skipped'),
  ];
};
const nineOClock = timeZone => [
  hourly(
    { schedule: '0 9 * * *', timeZone },
    {
      lastScheduleTime:
        timeZone === 'UTC' ? '2030-03-04T09:00:00Z' : '2030-03-04T14:00:00Z',
    },
  ),
];
const lazy = [
  storageClass('lazy', { volumeBindingMode: 'WaitForFirstConsumer' }),
  claim('data', {
    spec: { volumeName: undefined, storageClassName: 'lazy' },
    status: { phase: 'Pending' },
  }),
];
const gated = minutes => [
  unscheduled({ schedulingGates: [{ name: 'queue' }] }, minutes),
];
const scalingUp = minutes => {
  const waiter = unscheduled({ nodeSelector: { pool: 'gpu' } }, minutes);
  return [
    node('a'),
    waiter,
    event(waiter, 'TriggeredScaleUp', 'adding a node'),
  ];
};
const db = statefulSet('db', {
  spec: { updateStrategy: { type: 'OnDelete' } },
  status: { currentRevision: 'a', updateRevision: 'b' },
});
const oldPod = pod(
  'db-0',
  ownedBy(db),
  labelled({ 'controller-revision-hash': 'a' }),
);
const refused = [
  job('j'),
  event(job('j'), 'FailedCreate', 'serviceaccount "runner" not found'),
];

describe('false alarms', () => {
  it.each([
    [
      'an old failed run',
      [
        cron,
        runOf(cron, 120, jobFailedWith()),
        runOf(cron, 60, succeededAgo(59)),
      ],
      [cron, runOf(cron, 60, jobFailedWith())],
      'job.failed',
    ],
    [
      'failed attempts',
      [job('j', { status: { failed: 2, active: 1 } })],
      [job('j', jobFailedWith())],
      'job.failed',
    ],
    [
      'FailureTarget alone',
      decided('FailureTarget', 1),
      decided('FailureTarget', 9),
      'job.stuck-stopping',
    ],
    [
      'SuccessCriteriaMet alone',
      decided('SuccessCriteriaMet', 1),
      decided('SuccessCriteriaMet', 9),
      'job.stuck-stopping',
    ],
    [
      'a suspended or queued Job',
      [queued, job('k', { spec: { suspend: true } })],
      [queued, event(queued, 'Rejected', 'no cluster')],
      'job.queue-problem',
    ],
    [
      'JobAlreadyActive',
      forbidding(10, 'JobAlreadyActive'),
      forbidding(200, 'JobAlreadyActive'),
      'cron-job.blocked',
    ],
    [
      'TooManyMissedTimes',
      [cron, event(cron, 'TooManyMissedTimes', 'too many')],
      forbidding(200, 'TooManyMissedTimes'),
      'cron-job.blocked',
    ],
    [
      'a CronJob with no Jobs',
      nineOClock('America/New_York'),
      nineOClock('UTC'),
      'cron-job.missed-run',
    ],
    [
      'a CronJob in an unstated zone',
      nineOClock(undefined),
      nineOClock('UTC'),
      'cron-job.missed-run',
    ],
    [
      'a long Job',
      [job('j', active)],
      [job('j', active, { spec: { activeDeadlineSeconds: 60 } })],
      'job.overrunning',
    ],
    [
      'a long run',
      [cron, runOf(cron, 50, active), runOf(cron, 120, succeededAgo(80))],
      [cron, runOf(cron, 50, active), runOf(cron, 120, succeededAgo(118))],
      'job.overrunning',
    ],
    [
      'a claim that waits for a consumer',
      lazy,
      [
        ...lazy,
        unscheduled(mounting('data')),
        event(lazy[1], 'ProvisioningFailed', 'no space'),
      ],
      'claim.unbound',
    ],
    ['a gated pod', gated(10), gated(90), 'pod.scheduling-gated'],
    ['a node scale-up', scalingUp(8), scalingUp(30), 'pod.unschedulable'],
    [
      'a revision mismatch',
      [db, oldPod],
      [db, changed(oldPod, waiting('ImagePullBackOff'))],
      'pod.image-pull',
    ],
    [
      'an old warning',
      [...refused, builder('v1', 'ServiceAccount')('runner', createdAgo(1))],
      refused,
      'workload.pod-not-created',
    ],
  ])('is quiet about %s until it matters', (_, fine, broken, code) => {
    expect(alarmsOf(fine)).toEqual([]);
    expect(onlyAlarmOf(broken).code).toBe(code);
  });

  it('is quiet about an UnexpectedJob that was started by hand', () => {
    const manual = runOf(cron, 20, active, {
      metadata: {
        annotations: { 'cronjob.kubernetes.io/instantiate': 'manual' },
      },
    });
    expect(
      alarmsOf([cron, manual, event(cron, 'UnexpectedJob', 'saw a job')]),
    ).toEqual([]);
  });
});
