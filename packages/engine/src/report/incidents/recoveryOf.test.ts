import { active } from '../../__testUtils__/autoscalers';
import { evaluateObjects } from '../../__testUtils__/diagnose';
import { box, notReady } from '../../__testUtils__/gitOpsObjects';
import {
  condition,
  crashing,
  cronJob,
  deletedAgo,
  helmRelease,
  job,
  jobComplete,
  kustomization,
  minutesAgo,
  node,
  withConditions,
} from '../../__testUtils__/objects';
import { app, starting } from '../../__testUtils__/serving';
import { slimObject } from '../../cluster/snapshot/slimObject';
import { toRef } from '../../model/Ref';
import { recoveryOf } from './recoveryOf';

const SINCE = minutesAgo(20);

function recover(
  raw,
  others = [],
  { stops = 'running', unread = [], gone = false } = {},
) {
  const { uid, ...ref } = toRef(slimObject(raw));
  const evaluation = evaluateObjects([gone ? [] : raw, ...others], { unread });
  return recoveryOf(
    evaluation,
    { ref, stops, isCore: true, isMember: true },
    SINCE,
  );
}

const web = (pods, ...changes) => {
  const [top, ...below] = app('web', { pods }, ...changes);
  return [top, below] as const;
};
const [ready, below] = web([{}]);
const claimsReady = { status: { readyReplicas: 1, availableReplicas: 1 } };
const schedule = status => cronJob('nightly', { status });
const listing = parent =>
  parent('root', {
    status: {
      inventory: { entries: [{ id: 'shop_import_batch_Job', v: 'v1' }] },
    },
  });
const installing = withConditions(
  condition('Ready', 'Unknown', 'Progressing', '', 1),
);

it.each([
  ['a workload whose pods are ready', 'well', ready, below],
  ['a Job that has succeeded', 'well', job('import', jobComplete)],
  [
    'a CronJob that has succeeded since',
    'well',
    schedule({
      lastSuccessfulTime: minutesAgo(5),
      lastScheduleTime: minutesAgo(6),
    }),
  ],
  ['a release that is ready', 'well', helmRelease('web')],
  ['a workload that has gone', 'removed', ready, [], { gone: true }],
  ['a workload that was scaled to zero', 'removed', ...web([])],
  [
    'a CronJob that was suspended',
    'removed',
    cronJob('nightly', { spec: { suspend: true } }),
  ],
  [
    'a Job that has gone from a release',
    'removed',
    job('import'),
    [listing(helmRelease)],
    { gone: true },
  ],
  ['a release that is being installed', 'busy', helmRelease('web', installing)],
])('calls %s %s', (_, state, ...given: any[]) => {
  expect(recover(given[0], given[1], given[2]).state).toBe(state);
});

it.each([
  ['a new pod is starting', /on its way/, ...web([starting])],
  [
    'its status is ahead of its pods',
    /pod that is not ready/,
    ...web([starting], claimsReady),
  ],
  [
    'its ready pod is on a node that has just gone',
    /pod that is not ready/,
    ready,
    [
      ...below,
      node('node-1', withConditions(condition('Ready', 'Unknown', '', '', 1))),
    ],
  ],
  [
    'its pods are not read',
    /pods were not read/,
    ready,
    below,
    { unread: ['Pod'] },
  ],
  [
    'its kind is not read',
    /cannot be read/,
    ready,
    below,
    { unread: ['Deployment'] },
  ],
  [
    'it is being deleted',
    /not finished deleting/,
    job('import', jobComplete, deletedAgo(1, 'hold')),
  ],
  ['a Job runs again', /on its way/, job('import', active)],
  [
    'a Job has gone that Flux will put back',
    /still lists it/,
    job('import'),
    [listing(kustomization)],
    { gone: true },
  ],
  [
    'a CronJob’s failed run has only been removed',
    /not had a run that succeeded/,
    schedule({ lastSuccessfulTime: minutesAgo(50) }),
  ],
  [
    'a CronJob’s run after the success has gone',
    /not had a run/,
    schedule({
      lastSuccessfulTime: minutesAgo(10),
      lastScheduleTime: minutesAgo(5),
    }),
  ],
  [
    'a failing release was suspended',
    /suspended/,
    helmRelease('web', notReady('UpgradeFailed'), { spec: { suspend: true } }),
  ],
  ['a custom object says nothing', /does not say/, box('thing')],
])('has no proof where %s', (_, why, ...given: any[]) => {
  expect(recover(given[0], given[1], given[2])).toEqual({
    state: 'unproven',
    why: expect.stringMatching(why),
  });
});

it('gives the last crash of a pod that is ready again', () => {
  const [status] = crashing().status.containerStatuses;
  const back = {
    status: {
      containerStatuses: [
        { ...status, ready: true, restartCount: 1, state: { running: {} } },
      ],
    },
  };
  expect(recover(...web([back]))).toEqual({
    state: 'well',
    failedAt: minutesAgo(2),
  });
});

it('needs no run of a CronJob for trouble that stopped none', () => {
  expect(recover(schedule({}), [], { stops: 'zombie' }).state).toBe('well');
});
