import type { Condition, KubeObject, ObjectRef } from '../kube/types';
import { scenarioTimeoutMs } from './Scenario';
import type { ScenarioLab } from './ScenarioLab';

/** Waits for a true condition. A timeout reports the conditions that the object had instead. */
export async function waitForCondition(
  lab: ScenarioLab,
  ref: ObjectRef,
  type: string,
  reason?: string,
): Promise<void> {
  const check = async () => {
    const object = await lab.get<
      KubeObject<unknown, { conditions?: Condition[] }>
    >(ref);
    const conditions = object?.status?.conditions ?? [];
    const condition = conditions.find(candidate => candidate.type === type);
    if (
      condition?.status === 'True' &&
      (!reason || condition.reason === reason)
    )
      return true;
    throw new Error(
      object ? `it has ${JSON.stringify(conditions)}` : 'it does not exist',
    );
  };
  await lab.waitFor(
    `${ref.kind} ${ref.name} to be ${reason ?? type}`,
    check,
    scenarioTimeoutMs,
  );
}
