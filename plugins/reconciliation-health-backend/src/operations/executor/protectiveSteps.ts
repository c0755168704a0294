import { type PlanStep, refKey } from 'reconciliation-health-engine';
import type { StoredOperation } from '../store/StoredOperation';

/** It removes things for good. */
export function isDestructive(step: PlanStep): boolean {
  return (
    step.verb === 'delete' || (step.verb === 'patch' && !!step.destructive)
  );
}

export function isReservation(step: PlanStep | undefined): boolean {
  return step?.verb === 'patch' && step.onlyIfGone !== undefined;
}

export function stepsOf({ mandate, progress }: StoredOperation) {
  return mandate.plan.steps.map((step, index) => ({
    step,
    ...progress.steps[index],
  }));
}

/** Whether something may be on its way out, by our delete or by what we asked of the target's controller. */
export function isPastReturn(operation: StoredOperation): boolean {
  const { target, component } = operation.mandate.plan;
  const isRequest = ({ ref }: PlanStep) =>
    !component && target !== undefined && ref.uid === target.uid;
  return stepsOf(operation).some(
    ({ step, sent }) => sent && (isDestructive(step) || isRequest(step)),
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
  const { steps, action } = operation.mandate.plan;
  const step = steps[index];
  // Once a decommission has retained a volume, a parent may free it as well as we.
  if (action === 'decommission')
    return (
      isReservation(step) &&
      stepsOf(operation).some(
        earlier =>
          earlier.step.phase === 'retain' &&
          earlier.state === 'done' &&
          earlier.step.ref.uid === step.ref.uid,
      )
    );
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
  if (operation.mandate.plan.action === 'decommission') return undefined;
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
