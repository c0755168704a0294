import { PreconditionFailed } from 'backstage-plugin-reconciliation-health-node';
import type { PlanStep } from 'reconciliation-health-engine';
import { describeError } from '../../util/describeError';
import { CancelledError, type OperationRun } from './OperationRun';
import { runCreate } from './steps/runCreate';
import { runDelete } from './steps/runDelete';
import { runPatch } from './steps/runPatch';
import { runTeardown } from './teardown/runTeardown';
import { runWait } from './steps/runWait';
import { failed, type StepResult } from './steps/StepResult';

const FIRST_RETRY_MS = 200;
const LAST_RETRY_MS = 30_000;
const WRITE_PATIENCE_MS = 15 * 60_000;

function attempt(
  run: OperationRun,
  step: PlanStep,
  index: number,
): Promise<StepResult> {
  switch (step.verb) {
    case 'patch':
      return runPatch(run, step, index);
    case 'delete':
      return runDelete(run, step, index);
    case 'create':
      return 'teardown' in step
        ? runTeardown(run, step, index)
        : runCreate(run, step, index);
    default:
      return runWait(run, step, index);
  }
}

/** For how long errors in a row are put up with. */
function patienceWith(step: PlanStep): number {
  if (step.verb === 'create' && !('teardown' in step)) return Infinity;
  return step.verb === 'wait'
    ? (step.timeoutSeconds ?? Infinity) * 1000
    : WRITE_PATIENCE_MS;
}

/** Repeats a step until it has a result. An error decides nothing: it is shown, and the step is tried again. */
export async function runStep(
  run: OperationRun,
  index: number,
): Promise<StepResult | 'cancelled'> {
  const step = run.operation.mandate.plan.steps[index];
  const progress = run.operation.progress.steps[index];
  let trouble: { since: number; detail: string } | undefined;
  let delay = FIRST_RETRY_MS;

  for (;;) {
    try {
      if (trouble) await run.pause(index, delay);
      if (progress.state === 'pending') {
        run.stopIfCancelled(index);
        Object.assign(progress, {
          state: 'running',
          startedAt: new Date().toISOString(),
        });
        await run.save();
      }
      return await attempt(run, step, index);
    } catch (error) {
      run.signal.throwIfAborted();
      if (error instanceof CancelledError) return 'cancelled';
      if (error instanceof PreconditionFailed) return failed(error.message);

      // A step that has reported something else since the last error has made headway.
      const since =
        trouble && trouble.detail === progress.detail
          ? trouble.since
          : Date.now();
      const lasted = Date.now() - since;
      if (lasted > patienceWith(step))
        return failed(`Gave up after repeated errors. ${describeError(error)}`);
      trouble = { since, detail: `Trying again. ${describeError(error)}` };
      delay = Math.min(Math.max(lasted / 2, FIRST_RETRY_MS), LAST_RETRY_MS);
      await run.report(index, trouble.detail);
    }
  }
}
