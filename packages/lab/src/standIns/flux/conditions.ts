import type { Condition } from '../../kube/types';
import { timestamp } from '../../util/timestamp';
import type { FluxObject, WithStatus } from './types';

type Target = WithStatus<FluxObject>;

export function getCondition(
  object: FluxObject | undefined,
  type: string,
): Condition | undefined {
  return object?.status?.conditions?.find(condition => condition.type === type);
}

export function setCondition(
  object: Target,
  type: string,
  status: string,
  reason: string,
  message: string,
): void {
  const old = getCondition(object, type);
  const lastTransitionTime =
    old?.status === status ? old.lastTransitionTime : timestamp();
  const opposite = { Stalled: 'Reconciling', Reconciling: 'Stalled' }[type];
  removeConditions(object, type, opposite);
  const rank = (condition: Condition) =>
    ['Ready', 'Reconciling', 'Stalled'].indexOf(condition.type);
  object.status.conditions = [
    ...(object.status.conditions ?? []),
    {
      type,
      status,
      reason,
      message,
      lastTransitionTime,
      observedGeneration: object.metadata.generation,
    },
  ].sort((a, b) => rank(b) - rank(a) || a.type.localeCompare(b.type));
}

export function removeConditions(
  object: Target,
  ...types: (string | undefined)[]
): void {
  object.status.conditions = object.status.conditions?.filter(
    ({ type }) => !types.includes(type),
  );
}

export function isReady(object: FluxObject | undefined): boolean {
  return (
    getCondition(object, 'Ready')?.status === 'True' &&
    object?.status?.observedGeneration === object?.metadata.generation
  );
}
