import type { TeardownAttempt } from 'backstage-plugin-reconciliation-health-common';
import type { TeardownStep } from 'reconciliation-health-engine';
import type { OperationRun, RunStep } from '../run/OperationRun';
import { checkBeforeWrite } from '../run/checkBeforeWrite';
import { done, failed, type StepResult, unknown } from '../run/StepResult';
import { purgeAttempt } from './purgeAttempt';
import { readAttempt } from './readAttempt';
import { startAttempt } from './startAttempt';
import { WaitGuard } from './WaitGuard';
import { watchAttempt } from './watchAttempt';

const LONGEST_BACKOFF_MS = 3_600_000;

async function runAttempt(
  run: OperationRun,
  step: RunStep<TeardownStep>,
  attempt: TeardownAttempt,
): Promise<StepResult | undefined> {
  const { progress } = step;
  const { attempts, backoffMs } = run.services.settings.actions.teardown;
  const { number } = attempt;
  const end = async (outcome: Pick<TeardownAttempt, 'state' | 'detail'>) => {
    Object.assign(attempt, outcome);
    progress.endedAttempts = number;
    if (outcome.state !== 'succeeded' && number < attempts) {
      const delay = Math.min(
        backoffMs * 2 ** (number - 1),
        Math.max(backoffMs, LONGEST_BACKOFF_MS),
      );
      attempt.retryAt = new Date(Date.now() + delay).toISOString();
    }
    progress.detail = `Attempt ${number} of ${attempts}: ${outcome.detail}`;
    await run.save();
  };

  // A Job that was once seen is never created again.
  const exists =
    progress.job &&
    (progress.job.uid || (await readAttempt(run, progress.job)).job);
  if (!exists) {
    const { objection } = await checkBeforeWrite(run, step);
    if (objection) {
      Object.assign(attempt, {
        state: 'failed',
        detail: 'It was not started.',
      });
      return failed(objection);
    }
    const outcome = await startAttempt(run, step, number);
    if (outcome) {
      await end(outcome);
      return undefined;
    }
  }
  return (
    progress.job && watchAttempt(run, step, { attempt, job: progress.job, end })
  );
}

async function waitUntil(
  run: OperationRun,
  step: RunStep,
  time: number,
): Promise<StepResult | undefined> {
  const guard = new WaitGuard(run, step, []);
  const began = Date.now();
  try {
    while (Date.now() < time && !guard.objection) {
      guard.checkIfDue(Date.now() - began);
      await run.pause(Math.min(time - Date.now(), 1000));
      run.interruption.throwIfAborted();
    }
    return guard.objection ? failed(guard.objection) : undefined;
  } finally {
    guard.stop();
  }
}

/** Runs the teardown Job until it succeeds or the attempts are used up. Where it stops early, the operation's end purges the Job. */
export async function runTeardown(
  run: OperationRun,
  step: RunStep<TeardownStep>,
): Promise<StepResult> {
  const { progress } = run.operation;
  const own = step.progress;
  const attempts = (own.attempts ??= []);
  for (;;) {
    const last = attempts.at(-1);
    if (last && last.number !== own.endedAttempts) {
      const stop = await runAttempt(run, step, last);
      if (stop) return stop;
    }
    if (last) {
      if (!(await purgeAttempt(run, step)))
        return failed(
          `${last.detail} Its pods have not gone, so nothing more is run.`,
        );
      if (last.state === 'succeeded') {
        progress.findings = [];
        return done(last.detail);
      }
      if (!last.retryAt && last.state === 'unknown')
        return unknown(last.detail);
      if (!last.retryAt)
        return failed(
          `The teardown has failed ${
            last.number === 1
              ? 'its one attempt'
              : `all ${last.number} attempts`
          }. ${last.detail}`,
        );
      const stop = await waitUntil(run, step, Date.parse(last.retryAt));
      if (stop) return stop;
    }
    run.interruption.throwIfAborted();
    attempts.push({
      number: attempts.length + 1,
      state: 'running',
      detail: 'It is starting.',
      at: new Date().toISOString(),
    });
  }
}
