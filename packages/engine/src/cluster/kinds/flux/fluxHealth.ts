import type { ClusterObject, Condition } from '../../../model/ClusterObject';
import type { Health } from '../../../model/Health';
import {
  conditionOf,
  falseCondition,
  isOutdated,
  trueCondition,
} from '../../../model/util/conditions';

const WAITING_REASONS = [
  'DependencyNotReady',
  'Progressing',
  'HealthCheckCanceled',
];

/** The condition that says that the current spec has failed. The status's own generation lags on failure, so it is not asked. */
export function fluxFailureOf(object: ClusterObject): Condition | undefined {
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

export function isAboutSource({ reason, message = '' }: Condition): boolean {
  return (
    reason === 'SourceNotReady' ||
    (reason === 'ArtifactFailed' && !/path not found/.test(message))
  );
}

/** An attempt is running, or has been cut short by the next one. */
export function isMidAttempt(ready: Condition | undefined): boolean {
  return (
    ready?.status === 'Unknown' ||
    ready?.reason === 'Progressing' ||
    ready?.reason === 'HealthCheckCanceled'
  );
}

export function fluxHealth(
  object: ClusterObject & { spec: { suspend?: boolean } },
): Health {
  if (object.spec.suspend) return 'suspended';
  if (fluxFailureOf(object)) return 'degraded';
  const ready = conditionOf(object, 'Ready');
  if (ready?.status === 'True')
    return isOutdated(object, ready) ? 'progressing' : 'healthy';
  return 'progressing';
}
