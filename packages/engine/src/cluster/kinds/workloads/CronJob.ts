import { defineKind, type ObjectOf } from '../../fields/defineKind';
import {
  arrayOf,
  boolean,
  derived,
  isRecord,
  number,
  object,
  string,
  timestamp,
} from '../../fields/readers';
import { jobSpec } from './Job';
import { podSpecEdges } from './podSpec';

/** When anything but the status was last written, going by the metadata's managed fields. */
const lastEdit = derived(
  object({
    managedFields: arrayOf(
      object({ time: timestamp, subresource: string, manager: string }),
    ),
  }),
  ({ managedFields = [] }) =>
    managedFields
      .flatMap(({ time, subresource, manager }) =>
        time && !subresource && manager !== 'kube-controller-manager'
          ? [time]
          : [],
      )
      .sort()
      .at(-1),
);

export const CronJob = defineKind(
  {
    group: 'batch',
    kind: 'CronJob',
    namespaced: true,
    scan: 'required',
    specOf: ({ metadata, spec }) =>
      isRecord(spec) ? { ...spec, editedAt: metadata } : undefined,
    spec: {
      editedAt: lastEdit,
      schedule: string,
      timeZone: string,
      suspend: boolean,
      concurrencyPolicy: string,
      startingDeadlineSeconds: number,
      failedJobsHistoryLimit: number,
      jobTemplate: object({ spec: object(jobSpec) }),
    },
    status: {
      active: arrayOf(object({ name: string, uid: string })),
      lastScheduleTime: timestamp,
      lastSuccessfulTime: timestamp,
    },
  },
  {
    edges: ({ namespace, spec }) =>
      podSpecEdges(namespace, spec.jobTemplate?.spec?.template?.spec),
    health: ({ spec }) => (spec.suspend ? 'suspended' : 'healthy'),
  },
);
export type CronJob = ObjectOf<typeof CronJob>;
