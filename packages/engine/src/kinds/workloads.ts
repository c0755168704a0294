import type { ClusterObject } from '../model/ClusterObject';
import { defineKind, type ObjectOf } from './defineKind';
import { type PodSpec, podSpecShape, podTemplate } from './podSpec';
import {
  arrayOf,
  boolean,
  derived,
  isRecord,
  message,
  number,
  object,
  type Read,
  scalar,
  string,
  timestamp,
} from './readers';

const termination = object({
  exitCode: number,
  reason: string,
  message,
  startedAt: timestamp,
  finishedAt: timestamp,
});

const containerState = object({
  waiting: object({ reason: string, message }),
  running: object({ startedAt: timestamp }),
  terminated: termination,
});

const containerStatuses = arrayOf(
  object({
    name: string,
    ready: boolean,
    restartCount: number,
    state: containerState,
    lastState: containerState,
  }),
);

export type Termination = Read<typeof termination>;
export type ContainerStatus = Read<typeof containerStatuses>[number];

export const Pod = defineKind({
  group: '',
  kind: 'Pod',
  namespaced: true,
  spec: podSpecShape,
  status: {
    phase: string,
    reason: string,
    message,
    startTime: timestamp,
    nominatedNodeName: string,
    initContainerStatuses: containerStatuses,
    containerStatuses,
  },
});
export type Pod = ObjectOf<typeof Pod>;

const jobSpec = {
  suspend: boolean,
  managedBy: string,
  parallelism: number,
  completions: number,
  backoffLimit: number,
  activeDeadlineSeconds: number,
  ttlSecondsAfterFinished: number,
  template: podTemplate,
};

export const Job = defineKind({
  group: 'batch',
  kind: 'Job',
  namespaced: true,
  spec: jobSpec,
  status: {
    active: number,
    ready: number,
    terminating: number,
    succeeded: number,
    failed: number,
    failedIndexes: string,
    startTime: timestamp,
    completionTime: timestamp,
  },
});
export type Job = ObjectOf<typeof Job>;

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

export const CronJob = defineKind({
  group: 'batch',
  kind: 'CronJob',
  namespaced: true,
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
});
export type CronJob = ObjectOf<typeof CronJob>;

const replicatedSpec = {
  replicas: number,
  minReadySeconds: number,
  template: podTemplate,
};
const replicatedStatus = {
  replicas: number,
  readyReplicas: number,
  availableReplicas: number,
  updatedReplicas: number,
};
const updateStrategy = object({
  type: string,
  rollingUpdate: object({ partition: number, maxSurge: scalar }),
});

export const Deployment = defineKind({
  group: 'apps',
  kind: 'Deployment',
  namespaced: true,
  spec: { ...replicatedSpec, paused: boolean, strategy: updateStrategy },
  status: replicatedStatus,
});
export type Deployment = ObjectOf<typeof Deployment>;

export const ReplicaSet = defineKind({
  group: 'apps',
  kind: 'ReplicaSet',
  namespaced: true,
  spec: replicatedSpec,
  status: replicatedStatus,
});
export type ReplicaSet = ObjectOf<typeof ReplicaSet>;

export const ReplicationController = defineKind({
  group: '',
  kind: 'ReplicationController',
  namespaced: true,
  spec: replicatedSpec,
  status: replicatedStatus,
});
export type ReplicationController = ObjectOf<typeof ReplicationController>;

export const StatefulSet = defineKind({
  group: 'apps',
  kind: 'StatefulSet',
  namespaced: true,
  spec: {
    ...replicatedSpec,
    updateStrategy,
    volumeClaimTemplates: arrayOf(
      derived(
        object({ metadata: object({ name: string }) }),
        ({ metadata }) => metadata?.name,
      ),
    ),
    persistentVolumeClaimRetentionPolicy: object({
      whenDeleted: string,
      whenScaled: string,
    }),
  },
  status: {
    ...replicatedStatus,
    currentRevision: string,
    updateRevision: string,
  },
});
export type StatefulSet = ObjectOf<typeof StatefulSet>;

export const DaemonSet = defineKind({
  group: 'apps',
  kind: 'DaemonSet',
  namespaced: true,
  spec: { template: podTemplate, updateStrategy },
  status: {
    desiredNumberScheduled: number,
    updatedNumberScheduled: number,
    numberReady: number,
    numberAvailable: number,
  },
});
export type DaemonSet = ObjectOf<typeof DaemonSet>;

/** The kinds that hold a pod template in `spec.template`. */
export const templatedKinds = [
  Job,
  Deployment,
  ReplicaSet,
  ReplicationController,
  StatefulSet,
  DaemonSet,
];
export type Templated = ObjectOf<(typeof templatedKinds)[number]>;

function isTemplated(candidate: ClusterObject): candidate is Templated {
  return templatedKinds.some(kind => kind.is(candidate));
}

/** A pod's own spec, or that of the pods which a workload would create. */
export function podSpecOf(workload: ClusterObject): PodSpec | undefined {
  if (Pod.is(workload)) return workload.spec;
  if (CronJob.is(workload))
    return workload.spec.jobTemplate?.spec?.template?.spec;
  return isTemplated(workload) ? workload.spec.template?.spec : undefined;
}

export function isWorkload(candidate: ClusterObject): boolean {
  return Pod.is(candidate) || CronJob.is(candidate) || isTemplated(candidate);
}

export function isFinishedPod(pod: Pod): boolean {
  return pod.status.phase === 'Succeeded' || pod.status.phase === 'Failed';
}
