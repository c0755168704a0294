import type { ClusterObject } from '../../model/ClusterObject';
import type { Health } from '../../model/Health';
import { kindKey } from '../../model/Ref';
import {
  conditionOf,
  falseCondition,
  trueCondition,
} from '../../model/util/conditions';
import type { Kind } from '../fields/defineKind';
import type { RuleContext } from '../graph/RuleContext';
import { Application } from '../kinds/argo/Application';
import { ApplicationSet } from '../kinds/argo/ApplicationSet';
import { APIService } from '../kinds/core/APIService';
import { CustomResourceDefinition } from '../kinds/core/CustomResourceDefinition';
import { Node } from '../kinds/core/Node';
import { fluxSourceKinds } from '../kinds/flux/FluxSource';
import { HelmRelease } from '../kinds/flux/HelmRelease';
import { Kustomization } from '../kinds/flux/Kustomization';
import { isCustomKind } from '../kinds/knownKinds';
import { Ingress } from '../kinds/serving/Ingress';
import { Service } from '../kinds/serving/Service';
import { PersistentVolume } from '../kinds/storage/PersistentVolume';
import { PersistentVolumeClaim } from '../kinds/storage/PersistentVolumeClaim';
import { CronJob } from '../kinds/workloads/CronJob';
import { DaemonSet } from '../kinds/workloads/DaemonSet';
import { Deployment } from '../kinds/workloads/Deployment';
import { HorizontalPodAutoscaler } from '../kinds/workloads/HorizontalPodAutoscaler';
import { Job } from '../kinds/workloads/Job';
import { Pod } from '../kinds/workloads/Pod';
import { PodDisruptionBudget } from '../kinds/workloads/PodDisruptionBudget';
import {
  ReplicaSet,
  ReplicationController,
} from '../kinds/workloads/ReplicaSet';
import { StatefulSet } from '../kinds/workloads/StatefulSet';
import { customHealth } from './customHealth';
import {
  applicationHealth,
  applicationSetErrorOf,
  fluxHealth,
  releaseHealth,
  sourceHealth,
} from './gitOpsHealth';
import {
  budgetFailureOf,
  daemonSetHealth,
  deploymentHealth,
  jobHealth,
  podHealth,
  replicaSetHealth,
  statefulSetHealth,
} from './workloadHealth';

type Judge = (object: ClusterObject, now: number) => Health;

function judge<T extends ClusterObject>(
  kind: Kind<T>,
  health: (object: T, now: number) => Health,
): [string, Judge] {
  return [
    kindKey(kind),
    (object, now) => (kind.is(object) ? health(object, now) : 'unknown'),
  ];
}

function byCondition(type: string, otherwise: Health) {
  return (object: ClusterObject): Health => {
    const status = conditionOf(object, type)?.status;
    if (!status) return 'unknown';
    return status === 'True' ? 'healthy' : otherwise;
  };
}

function byPhase(phases: Record<string, Health>) {
  const known = new Map<string | undefined, Health>(Object.entries(phases));
  return ({ status }: { status: { phase?: string } }): Health =>
    known.get(status.phase) ?? 'unknown';
}

function autoscalerHealth(autoscaler: HorizontalPodAutoscaler): Health {
  const inactive = falseCondition(autoscaler, 'ScalingActive');
  if (falseCondition(autoscaler, 'AbleToScale')?.reason?.startsWith('Failed'))
    return 'degraded';
  if (inactive)
    return inactive.reason === 'ScalingDisabled' ? 'healthy' : 'degraded';
  return trueCondition(autoscaler, 'AbleToScale') ? 'healthy' : 'progressing';
}

const judges = new Map<string, Judge>([
  judge(Pod, podHealth),
  judge(Job, jobHealth),
  judge(CronJob, ({ spec }) => (spec.suspend ? 'suspended' : 'healthy')),
  judge(Deployment, deploymentHealth),
  judge(ReplicaSet, replicaSetHealth),
  judge(ReplicationController, replicaSetHealth),
  judge(StatefulSet, statefulSetHealth),
  judge(DaemonSet, daemonSetHealth),
  judge(HorizontalPodAutoscaler, autoscalerHealth),
  judge(
    PersistentVolumeClaim,
    byPhase({ Bound: 'healthy', Pending: 'progressing', Lost: 'degraded' }),
  ),
  judge(
    PersistentVolume,
    byPhase({
      Bound: 'healthy',
      Available: 'healthy',
      Released: 'healthy',
      Pending: 'progressing',
      Failed: 'degraded',
    }),
  ),
  judge(Service, ({ spec, status }) =>
    spec.type === 'LoadBalancer' && !status.loadBalancer?.assigned
      ? 'progressing'
      : 'healthy',
  ),
  judge(Ingress, ({ status }) =>
    status.loadBalancer?.assigned ? 'healthy' : 'progressing',
  ),
  judge(PodDisruptionBudget, budget =>
    budgetFailureOf(budget) ? 'degraded' : 'healthy',
  ),
  judge(Node, byCondition('Ready', 'degraded')),
  judge(APIService, byCondition('Available', 'degraded')),
  judge(CustomResourceDefinition, definition =>
    falseCondition(definition, 'NamesAccepted') ||
    trueCondition(definition, 'NonStructuralSchema')
      ? 'degraded'
      : byCondition('Established', 'progressing')(definition),
  ),
  judge(HelmRelease, releaseHealth),
  judge(Kustomization, fluxHealth),
  ...fluxSourceKinds.map(kind => judge(kind, sourceHealth)),
  judge(Application, applicationHealth),
  judge(ApplicationSet, set =>
    applicationSetErrorOf(set)
      ? 'degraded'
      : byCondition('ResourcesUpToDate', 'progressing')(set),
  ),
]);

/**
 * An object's own state, from its own fields. A built-in kind that is only settings is healthy by existing.
 * @public
 */
export function objectHealth(
  object: ClusterObject,
  context: RuleContext,
): Health {
  if (object.deletionTimestamp) return 'deleting';
  if (isCustomKind(object)) return customHealth(object, context);
  return judges.get(kindKey(object))?.(object, context.now) ?? 'healthy';
}
