import type { Condition } from '../../model/ClusterObject';
import type { Health } from '../../model/Health';
import {
  conditionOf,
  falseCondition,
  isOutdated,
  trueCondition,
} from '../../model/util/conditions';
import type { Application } from '../kinds/argo/Application';
import type { ApplicationSet } from '../kinds/argo/ApplicationSet';
import { classifyRelease, keepsFailing } from '../kinds/flux/classifyRelease';
import type { FluxSource } from '../kinds/flux/FluxSource';
import type { HelmRelease } from '../kinds/flux/HelmRelease';
import type { Kustomization } from '../kinds/flux/Kustomization';

export function releaseHealth(release: HelmRelease, now: number): Health {
  const state = classifyRelease(release, now);
  switch (state) {
    case 'ready':
      return 'healthy';
    case 'suspended':
    case 'progressing':
      return state;
    case 'dependency-not-ready':
    case 'source-not-ready':
      return 'progressing';
    case 'retrying':
      return keepsFailing(release, now) ||
        !trueCondition(release, 'Reconciling')
        ? 'degraded'
        : 'progressing';
    default:
      return 'degraded';
  }
}

const WAITING_REASONS = [
  'DependencyNotReady',
  'Progressing',
  'HealthCheckCanceled',
];

/** The condition that says that the current spec has failed. The status's own generation lags on failure, so it is not asked. */
export function fluxFailureOf(
  object: Kustomization | FluxSource,
): Condition | undefined {
  return [
    falseCondition(object, 'Ready'),
    trueCondition(object, 'Stalled'),
  ].find(
    condition =>
      condition &&
      !WAITING_REASONS.includes(condition.reason ?? '') &&
      !(condition.observedGeneration && isOutdated(object, condition)),
  );
}

export function fluxHealth(object: Kustomization | FluxSource): Health {
  if (object.spec.suspend) return 'suspended';
  if (fluxFailureOf(object)) return 'degraded';
  const ready = conditionOf(object, 'Ready');
  if (ready?.status === 'True')
    return isOutdated(object, ready) ? 'progressing' : 'healthy';
  return 'progressing';
}

export function sourceHealth(source: FluxSource): Health {
  // An OCI HelmRepository is only an address: no controller gives it a status.
  return source.kind === 'HelmRepository' &&
    source.spec.type === 'oci' &&
    !source.status.conditions?.length
    ? 'healthy'
    : fluxHealth(source);
}

const argoHealth = new Map<string | undefined, Health>([
  ['Healthy', 'healthy'],
  ['Progressing', 'progressing'],
  ['Missing', 'progressing'],
  ['Degraded', 'degraded'],
  ['Suspended', 'suspended'],
]);

/** A failed sync is history once all is in sync, unless a hook failed: hooks do not count towards being in sync. */
export function hasFailedSync({ status }: Application): boolean {
  const { phase = '', syncResult } = status.operationState ?? {};
  return (
    ['Failed', 'Error'].includes(phase) &&
    (status.sync?.status !== 'Synced' ||
      (syncResult?.resources ?? []).some(
        result =>
          result.hookType &&
          ['Failed', 'Error'].includes(result.hookPhase ?? ''),
      ))
  );
}

export function isFrozen({ annotations }: Application): boolean {
  return annotations['argocd.argoproj.io/skip-reconcile'] === 'true';
}

export function applicationHealth(application: Application): Health {
  const { conditions, health } = application.status;
  if (isFrozen(application)) return 'suspended';
  if (
    hasFailedSync(application) ||
    conditions?.some(({ type }) => type?.endsWith('Error'))
  )
    return 'degraded';
  return argoHealth.get(health?.status) ?? 'unknown';
}

export function applicationSetErrorOf(
  set: ApplicationSet,
): Condition | undefined {
  const outdated = falseCondition(set, 'ResourcesUpToDate');
  return (
    trueCondition(set, 'ErrorOccurred') ??
    (/Error/.test(outdated?.reason ?? '') ? outdated : undefined)
  );
}
