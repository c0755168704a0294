import { auditFacts } from '../store/auditFacts';
import { describeStop, describeSuccess } from './describeOutcome';
import { finishByUnregistering } from './finishByUnregistering';
import { leaveEvent } from './leaveEvent';
import type { OperationRun } from './OperationRun';
import { isProtective } from './protectiveSteps';
import { runStep } from './runStep';
import type { StepResult } from './steps/StepResult';
import { pinTemplates } from './teardown/confirmedTemplate';
import { windUp } from './windUp';
import type { Ending, StoredOperation } from '../store/StoredOperation';

/** Carries an operation from wherever it was saved to its end. */
export async function executeOperation(run: OperationRun): Promise<void> {
  const { operation } = run;
  const { progress } = operation;
  if (progress.steps.every(({ state }) => state === 'pending')) {
    await pinTemplates(run);
    await leaveEvent(run);
  }

  for (const [index, step] of progress.steps.entries()) {
    if (step.state !== 'pending' && step.state !== 'running') continue;
    if (progress.ending && !isProtective(operation, index)) {
      step.state = 'skipped';
      continue;
    }
    const result = await runStep(run, index);
    Object.assign(
      step,
      result === 'cancelled'
        ? { state: 'skipped', detail: 'Cancelled.' }
        : result,
      { endedAt: new Date().toISOString() },
    );
    progress.ending = endingAfter(operation, result);
    if (progress.ending) progress.endingSince ??= step.endedAt;
    await run.save();
  }

  progress.ending ??= await finishByUnregistering(run, {
    state: 'succeeded',
    outcome: describeSuccess(operation),
  });
  await run.save();
  await windUp(run);
  const ending =
    progress.ending.state === 'succeeded'
      ? progress.ending
      : {
          ...progress.ending,
          outcome: describeStop(operation, progress.ending),
        };
  // Told before the end is saved: after a crash it is better said twice than never.
  await leaveEvent(run, ending);
  await audit(run, ending);
  await run.conclude(ending);
}

function endingAfter(
  { mandate, progress: { ending }, cancelledBy }: StoredOperation,
  result: StepResult | 'cancelled',
): Ending | undefined {
  if (result === 'cancelled') {
    return (
      ending ?? {
        state: 'cancelled',
        outcome: `Cancelled by \`${cancelledBy}\`.${
          mandate.plan.action === 'decommission'
            ? ''
            : ' What was already done stays done.'
        }`,
      }
    );
  }
  if (result.state !== 'failed') return ending;
  return {
    state: 'failed',
    outcome: ending ? `${ending.outcome} ${result.detail}` : result.detail,
  };
}

async function audit(
  run: OperationRun,
  { state, outcome }: Ending,
): Promise<void> {
  run.signal.throwIfAborted();
  const meta = { ...auditFacts(run.operation), state, outcome };
  const event = await run.services.auditor.createEvent({
    eventId: 'operation-end',
    severityLevel: 'high',
    meta,
  });
  await (state === 'failed'
    ? event.fail({ error: new Error(outcome) })
    : event.success());
}
