import type { ClusterObject, Condition } from '../ClusterObject';

export function conditionOf(
  object: ClusterObject,
  type: string,
): Condition | undefined {
  return object.status.conditions?.find(condition => condition.type === type);
}

export function trueCondition(
  object: ClusterObject,
  type: string,
): Condition | undefined {
  const condition = conditionOf(object, type);
  return condition?.status === 'True' ? condition : undefined;
}

export function falseCondition(
  object: ClusterObject,
  type: string,
): Condition | undefined {
  const condition = conditionOf(object, type);
  return condition?.status === 'False' ? condition : undefined;
}

/** Whether the status, or one condition of it, speaks of an earlier spec. */
export function isOutdated(
  object: ClusterObject,
  condition?: Condition,
): boolean {
  const observed =
    condition?.observedGeneration ?? object.status.observedGeneration;
  return (
    observed !== undefined &&
    object.generation !== undefined &&
    observed < object.generation
  );
}
