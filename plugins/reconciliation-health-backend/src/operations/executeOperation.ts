import { auditFacts } from './auditFacts';
import { leaveEvent } from './leaveEvent';
import type { OperationRun } from './OperationRun';
import { isProtective } from './protectiveSteps';
import { runStep } from './runStep';
import type { StepResult } from './steps/StepResult';
import type { Ending, StoredOperation } from './StoredOperation';

/** Carries an operation from wherever it was saved to its end. */
export async function executeOperation(run: OperationRun): Promise<void> {
  const { operation } = run;
  const { progress } = operation;
  if (progress.steps[0]?.state === 'pending') await leaveEvent(run);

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
    await run.save();
  }

  progress.ending ??= success(operation);
  await run.save();
  // Told before the end is saved: after a crash it is better said twice than never.
  await leaveEvent(run, progress.ending);
  await audit(run, progress.ending);
  await run.conclude(progress.ending);
}

function endingAfter(
  { progress: { ending }, cancelledBy }: StoredOperation,
  result: StepResult | 'cancelled',
): Ending | undefined {
  if (result === 'cancelled') {
    return (
      ending ?? {
        state: 'cancelled',
        outcome: `Cancelled by \`${cancelledBy}\`. What was already done stays done.`,
      }
    );
  }
  if (result.state !== 'failed') return ending;
  return {
    state: 'failed',
    outcome: ending ? `${ending.outcome} ${result.detail}` : result.detail,
  };
}

function success({ mandate: { plan }, progress }: StoredOperation): Ending {
  const verified = plan.steps.flatMap((step, index) =>
    step.verb === 'wait' &&
    ['job-ended', 'release-settled', 'bound-again'].includes(step.until.type)
      ? [progress.steps[index].detail]
      : [],
  );
  const count = plan.removes.length;
  const removed =
    count === 1 ? 'One object has gone.' : `All ${count} objects have gone.`;
  const alarms = progress.alarms.map(({ message }) => message);
  return {
    state: 'succeeded',
    outcome: [...(verified.length > 0 ? verified : [removed]), ...alarms].join(
      ' ',
    ),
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
