import type { Application } from '../kinds/argo';
import type { FluxSource, HelmRelease, Kustomization } from '../kinds/flux';
import type { Health } from '../model/Health';
import { classifyRelease, keepsFailing } from '../release/classifyRelease';
import { conditionOf, isOutdated, trueCondition } from '../util/conditions';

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

export function fluxHealth(object: Kustomization | FluxSource): Health {
  if (object.spec.suspend) return 'suspended';
  if (trueCondition(object, 'Stalled')) return 'degraded';
  const ready = conditionOf(object, 'Ready');
  if (ready?.status === 'True')
    return isOutdated(object, ready) ? 'progressing' : 'healthy';
  return ready?.status === 'False' &&
    !['DependencyNotReady', 'Progressing'].includes(ready.reason ?? '')
    ? 'degraded'
    : 'progressing';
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

export function applicationHealth({
  annotations,
  status,
}: Application): Health {
  if (annotations['argocd.argoproj.io/skip-reconcile'] === 'true')
    return 'suspended';
  const syncFailed =
    ['Failed', 'Error'].includes(status.operationState?.phase ?? '') &&
    status.sync?.status !== 'Synced';
  if (
    syncFailed ||
    status.conditions?.some(({ type }) => type?.endsWith('Error'))
  )
    return 'degraded';
  return argoHealth.get(status.health?.status) ?? 'unknown';
}
