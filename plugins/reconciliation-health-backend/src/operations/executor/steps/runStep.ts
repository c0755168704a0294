import { PreconditionFailed } from 'backstage-plugin-reconciliation-health-node';
import { awaitsOutcome } from 'reconciliation-health-engine';
import { describeError } from '../../../util/describeError';
import {
  CancelledError,
  type OperationRun,
  type RunStep,
} from '../run/OperationRun';
import { persist } from '../run/persist';
import { failed, type StepResult, unknown } from '../run/StepResult';
import { holdWhileFrozen } from './holdWhileFrozen';
import { runCreate } from './runCreate';
import { runCreateClaim } from './runCreateClaim';
import { runDelete } from './runDelete';
import { runKeepSecret } from './runKeepSecret';
import { runPatch } from './runPatch';
import { runReserve } from './runReserve';
import { runRestoreSecret } from './runRestoreSecret';
import { runTeardown } from './runTeardown';
import { isTrial, runTrial } from './runTrial';
import { runWait } from './runWait';

async function attempt(run: OperationRun, step: RunStep): Promise<StepResult> {
  await holdWhileFrozen(run, step);
  switch (step.verb) {
    case 'patch':
      return step.purpose === 'reserve'
        ? runReserve(run, step)
        : runPatch(run, step);
    case 'delete':
      return runDelete(run, step);
    case 'create':
      if ('keeps' in step) return runKeepSecret(run, step);
      if ('restores' in step) return runRestoreSecret(run, step);
      if ('manifest' in step) return runCreateClaim(run, step);
      return 'teardown' in step ? runTeardown(run, step) : runCreate(run, step);
    default:
      return isTrial(step) ? runTrial(run, step) : runWait(run, step);
  }
}

/** Repeats a step until it has a result or meets its deadline. An error decides nothing: it is shown, and the step is tried again. */
export async function runStep(
  run: OperationRun,
  step: RunStep,
): Promise<StepResult | 'cancelled'> {
  const { progress, timeoutSeconds = Infinity } = step;
  let trouble: { since: number; detail: string } | undefined;
  const goOn = async (error: Error) => {
    if (error instanceof PreconditionFailed) return false;
    // A step that has reported something else since the last error has made headway.
    const since =
      trouble && trouble.detail === progress.detail
        ? trouble.since
        : Date.now();
    if (Date.now() - since > timeoutSeconds * 1000) return false;
    trouble = { since, detail: `Trying again. ${describeError(error)}` };
    await run.report(step, trouble.detail);
    return true;
  };

  try {
    if (progress.state === 'pending') {
      run.interruption.throwIfAborted();
      Object.assign(progress, {
        state: 'running',
        startedAt: new Date().toISOString(),
      });
      await run.save();
    }
    return await persist(() => attempt(run, step), {
      signal: run.interruption,
      goOn,
    });
  } catch (error) {
    run.signal.throwIfAborted();
    if (error instanceof CancelledError) return 'cancelled';
    return (awaitsOutcome(step) ? unknown : failed)(
      error instanceof PreconditionFailed
        ? error.message
        : `Gave up after repeated errors. ${describeError(error)}`,
    );
  }
}

export async function endStep(
  run: OperationRun,
  { progress }: RunStep,
  { state, detail }: StepResult,
): Promise<void> {
  Object.assign(progress, { state, detail, endedAt: new Date().toISOString() });
  await run.save();
}
