import {
  changed,
  condition,
  cronJob,
  job,
  minutesAgo,
  ownedBy,
  pod,
} from './objects';

export const createdAgo = minutes => ({
  metadata: { creationTimestamp: minutesAgo(minutes) },
});
export const withPodSpec = spec => ({ spec: { template: { spec } } });
export const requesting = requests => ({
  containers: [{ name: 'main', resources: { requests } }],
});

export const unscheduled = (
  spec,
  minutes = 30,
  message = '0/2 nodes are available',
) =>
  pod('waiter', createdAgo(minutes), {
    spec: { nodeName: undefined, ...spec },
    status: {
      phase: 'Pending',
      containerStatuses: [],
      conditions: [
        condition('PodScheduled', 'False', 'Unschedulable', message, minutes),
      ],
    },
  });

/** Last started on time, at `NOW`. */
export const hourly = (spec = {}, status = {}) =>
  cronJob('report', createdAgo(10_000), {
    spec: { schedule: '0 * * * *', ...spec },
    status: { lastScheduleTime: minutesAgo(0), ...status },
  });

export const runOf = (owner, minutes, ...changes) =>
  changed(
    job(`report-${minutes}`, ownedBy(owner), createdAgo(minutes), {
      status: { startTime: minutesAgo(minutes) },
    }),
    ...changes,
  );

export const active = { status: { active: 1 } };
export const succeededAgo = minutes => ({
  status: {
    succeeded: 1,
    completionTime: minutesAgo(minutes),
    conditions: [condition('Complete', 'True', '', '', minutes)],
  },
});
