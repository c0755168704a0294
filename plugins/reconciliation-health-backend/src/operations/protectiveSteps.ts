import { type PlanStep, refKey } from 'reconciliation-health-engine';
import type { StoredOperation } from './StoredOperation';

export function isReservation(step: PlanStep | undefined): boolean {
  return step?.verb === 'patch' && step.onlyIfGone !== undefined;
}

function stepsOf({ mandate, progress }: StoredOperation) {
  return mandate.plan.steps.map((step, index) => ({
    step,
    ...progress.steps[index],
  }));
}

/** Whether something may be on its way out, by our delete or by what we asked of the target's controller. */
export function isPastReturn(operation: StoredOperation): boolean {
  const { target } = operation.mandate.plan;
  return stepsOf(operation).some(
    ({ step, sent }) =>
      sent && (step.verb === 'delete' || step.ref.uid === target?.uid),
  );
}

export function hasDeletedAll(operation: StoredOperation): boolean {
  const deletes = stepsOf(operation).filter(
    ({ step }) => step.verb === 'delete',
  );
  return deletes.length > 0 && deletes.every(({ state }) => state === 'done');
}

/** Whether leaving the step out now would lose an object, or part a volume from its claim. It runs however the operation ends. */
export function isProtective(
  operation: StoredOperation,
  index: number,
): boolean {
  const { steps } = operation.mandate.plan;
  const step = steps[index];
  if (step.verb === 'create') return refKey(step.ref) in operation.copies;
  if (step.verb === 'wait')
    return (
      step.until.type === 'gone' &&
      isReservation(steps[index + 1]) &&
      hasDeletedAll(operation)
    );
  return isReservation(step) && isPastReturn(operation);
}

export function whyNotCancellable(
  operation: StoredOperation,
): string | undefined {
  const steps = stepsOf(operation);
  const ahead = steps
    .filter(({ state }) => state === 'pending' || state === 'running')
    .map(({ step }) => step);
  const lost = ahead.find(
    ({ verb, ref }) => verb === 'create' && refKey(ref) in operation.copies,
  );
  if (lost)
    return `\`${lost.ref.name}\` has to be created again first, because the operation holds its only copy.`;
  const unreserved = ahead.find(isReservation);
  return unreserved &&
    steps.some(({ step, sent }) => sent && step.verb === 'delete')
    ? `Volume \`${unreserved.ref.name}\` has to be reserved first, or the next claim would get an empty one.`
    : undefined;
}
