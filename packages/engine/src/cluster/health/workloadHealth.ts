import type { ClusterObject, Condition } from '../../model/ClusterObject';
import type { JobPhase } from '../../model/ComponentReport';
import type { Health } from '../../model/Health';
import {
  falseCondition,
  isOutdated,
  trueCondition,
} from '../../model/util/conditions';
import { classifyJob } from '../kinds/workloads/classifyJob';
import { containersOf } from '../kinds/workloads/containersOf';
import type { DaemonSet } from '../kinds/workloads/DaemonSet';
import type { Deployment } from '../kinds/workloads/Deployment';
import type { Job } from '../kinds/workloads/Job';
import type { Pod } from '../kinds/workloads/Pod';
import type { ReplicaSet } from '../kinds/workloads/ReplicaSet';
import type { StatefulSet } from '../kinds/workloads/StatefulSet';

const FAILED_WAIT = /^Err|Error$|BackOff$|^InvalidImageName$/;

export function podHealth(pod: Pod): Health {
  const { phase } = pod.status;
  if (phase === 'Succeeded') return 'healthy';
  if (phase === 'Failed') return 'degraded';
  if (!phase || phase === 'Unknown') return 'unknown';
  if (trueCondition(pod, 'Ready')) return 'healthy';
  const isFailing = containersOf(pod).some(
    ({ status: { state } }) =>
      FAILED_WAIT.test(state?.waiting?.reason ?? '') ||
      state?.terminated?.exitCode,
  );
  return isFailing ? 'degraded' : 'progressing';
}

const jobHealthByPhase: Record<JobPhase, Health> = {
  complete: 'healthy',
  failed: 'degraded',
  completing: 'progressing',
  failing: 'degraded',
  suspended: 'suspended',
  retrying: 'progressing',
  running: 'progressing',
  'never-started': 'progressing',
  'stuck-stopping': 'degraded',
};

export function jobHealth(job: Job, now: number): Health {
  return jobHealthByPhase[classifyJob(job, [], now).phase];
}

export function replicaSetHealth(set: ReplicaSet): Health {
  if (isOutdated(set)) return 'progressing';
  if (trueCondition(set, 'ReplicaFailure')) return 'degraded';
  const { availableReplicas, readyReplicas = 0 } = set.status;
  return (availableReplicas ?? readyReplicas) >= (set.spec.replicas ?? 1)
    ? 'healthy'
    : 'progressing';
}

export function deploymentHealth(deployment: Deployment): Health {
  if (deployment.spec.paused) return 'suspended';
  if (isOutdated(deployment)) return 'progressing';
  if (falseCondition(deployment, 'Progressing')) return 'degraded';
  const { replicas = 0, updatedReplicas = replicas } = deployment.status;
  const health = replicaSetHealth(deployment);
  return health === 'healthy' && updatedReplicas < replicas
    ? 'progressing'
    : health;
}

export function statefulSetHealth(set: StatefulSet): Health {
  const { replicas = 1, updateStrategy } = set.spec;
  const {
    readyReplicas = 0,
    updatedReplicas = 0,
    currentRevision,
    updateRevision,
  } = set.status;
  if (isOutdated(set) || readyReplicas < replicas) return 'progressing';
  // OnDelete and a partition leave old pods in place on purpose.
  if (updateStrategy?.type === 'OnDelete' || currentRevision === updateRevision)
    return 'healthy';
  return updatedReplicas >=
    replicas - (updateStrategy?.rollingUpdate?.partition ?? 0)
    ? 'healthy'
    : 'progressing';
}

export function daemonSetHealth(set: DaemonSet): Health {
  const {
    desiredNumberScheduled: wanted,
    numberReady = 0,
    numberAvailable = numberReady,
    updatedNumberScheduled = 0,
  } = set.status;
  if (isOutdated(set) || wanted === undefined || numberAvailable < wanted)
    return 'progressing';
  return set.spec.updateStrategy?.type === 'OnDelete' ||
    updatedNumberScheduled >= wanted
    ? 'healthy'
    : 'progressing';
}

/** A budget that allows no disruption for want of pods is doing its job. One that cannot count its pods is not. */
export function budgetFailureOf(budget: ClusterObject): Condition | undefined {
  const refusal = falseCondition(budget, 'DisruptionAllowed');
  return refusal?.reason === 'SyncFailed' ? refusal : undefined;
}
