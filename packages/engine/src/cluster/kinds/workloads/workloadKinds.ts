import type { ClusterObject } from '../../../model/ClusterObject';
import { unique } from '../../../model/util/collections';
import type { ObjectOf } from '../../fields/defineKind';
import { CronJob } from './CronJob';
import { DaemonSet } from './DaemonSet';
import { Deployment } from './Deployment';
import { Job } from './Job';
import { Pod } from './Pod';
import { claimNamesIn, type PodSpec } from './podSpec';
import { ReplicaSet, ReplicationController } from './ReplicaSet';
import { StatefulSet } from './StatefulSet';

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

export function isTemplated(candidate: ClusterObject): candidate is Templated {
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

/** The claims that a pod mounts, or that a workload's pods would. */
export function claimNamesOf(workload: ClusterObject): string[] {
  return claimNamesIn(
    podSpecOf(workload),
    Pod.is(workload) ? workload.name : undefined,
  );
}

export function isScaledToZero(workload: ClusterObject): boolean {
  if (DaemonSet.is(workload))
    return workload.status.desiredNumberScheduled === 0;
  return 'replicas' in workload.spec && workload.spec.replicas === 0;
}

/** A workload that replaces its pods when its template changes, and keeps the templates that it had. */
export type Rolling = Deployment | StatefulSet | DaemonSet;

export function isRolling(candidate: ClusterObject): candidate is Rolling {
  return (
    Deployment.is(candidate) ||
    StatefulSet.is(candidate) ||
    DaemonSet.is(candidate)
  );
}

export function strategyOf(workload: Rolling) {
  return (
    (Deployment.is(workload)
      ? workload.spec.strategy
      : workload.spec.updateStrategy) ?? {}
  );
}

export function wantedPodsOf(
  workload: Rolling | ReplicaSet | ReplicationController,
): number {
  return DaemonSet.is(workload)
    ? workload.status.desiredNumberScheduled ?? 0
    : workload.spec.replicas ?? 1;
}

export function imagesIn({ containers = [] }: PodSpec = {}): string[] {
  return unique(containers.flatMap(({ image }) => image ?? []));
}
