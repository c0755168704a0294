import type { ClusterObject } from '../../../model/ClusterObject';
import { type PauseMark, pauseMarkOf } from '../../fields/pauseMark';
import type { ClusterGraph } from '../../graph/ClusterGraph';
import { type GitOpsRoot, isGitOpsRoot } from '../../graph/inventoryOf';
import {
  Application,
  isFrozen,
  isSyncPaused,
} from '../../kinds/argo/Application';
import {
  type FluxSource,
  fluxSourceKinds,
  isFluxSource,
} from '../../kinds/flux/FluxSource';
import { HelmRelease } from '../../kinds/flux/HelmRelease';
import { Kustomization } from '../../kinds/flux/Kustomization';
import { CronJob } from '../../kinds/workloads/CronJob';
import { Deployment } from '../../kinds/workloads/Deployment';
import { Job } from '../../kinds/workloads/Job';

/** An object that a controller of Argo CD or Flux looks at again and again. */
export type Reconciled = GitOpsRoot | FluxSource;

export const reconciledKinds = [
  Application,
  Kustomization,
  HelmRelease,
  ...fluxSourceKinds,
];

export function isReconciled(object: ClusterObject): object is Reconciled {
  return isGitOpsRoot(object) || isFluxSource(object);
}

export function reconciledIn(graph: ClusterGraph): Reconciled[] {
  return reconciledKinds.flatMap(kind => graph.list<Reconciled>(kind));
}

export function isSuspended(object: Reconciled): boolean {
  return Application.is(object)
    ? isFrozen(object)
    : Boolean(object.spec.suspend);
}

/** The pause that a rollback made, while it holds. */
export function pauseOf(object: Reconciled): PauseMark | undefined {
  const holds =
    isSuspended(object) || (Application.is(object) && isSyncPaused(object));
  return holds ? pauseMarkOf(object) : undefined;
}

/** The field of its spec that holds it still, if one does. */
export function pauseFieldOf(
  object: ClusterObject,
): 'suspend' | 'paused' | undefined {
  if (Deployment.is(object)) return object.spec.paused ? 'paused' : undefined;
  const canSuspend =
    CronJob.is(object) ||
    Job.is(object) ||
    (isReconciled(object) && !Application.is(object));
  return canSuspend && 'suspend' in object.spec && object.spec.suspend
    ? 'suspend'
    : undefined;
}
