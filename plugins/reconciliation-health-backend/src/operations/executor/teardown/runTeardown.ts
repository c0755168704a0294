import type { TeardownAttempt } from 'backstage-plugin-reconciliation-health-common';
import type { TeardownStep } from 'reconciliation-health-engine';
import type { OperationRun } from '../OperationRun';
import { guardDestruction } from '../steps/guardDestruction';
import { done, failed, reasonsOf, type StepResult } from '../steps/StepResult';
import { WaitGuard } from '../steps/WaitGuard';
import { purgeAttempt } from './purgeAttempt';
import { readAttempt } from './readAttempt';
import { startAttempt } from './startAttempt';
import { watchAttempt } from './watchAttempt';

const LONGEST_BACKOFF_MS = 3_600_000;

async function runAttempt(
  run: OperationRun,
  step: TeardownStep,
  index: number,
  attempt: TeardownAttempt,
): Promise<StepResult | undefined> {
  const progress = run.operation.progress.steps[index];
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
    const { blockers } = await guardDestruction(run, index);
    if (blockers.length > 0) return failed(reasonsOf(blockers));
    const outcome = await startAttempt(run, step, { index, number });
    if (outcome) {
      await end(outcome);
      return undefined;
    }
  }
  return (
    progress.job &&
    watchAttempt(run, index, { attempt, job: progress.job, end })
  );
}

async function waitUntil(
  run: OperationRun,
  index: number,
  time: number,
): Promise<StepResult | undefined> {
  const guard = new WaitGuard(run, index, []);
  const began = Date.now();
  try {
    while (Date.now() < time && !guard.verdict) {
      guard.checkIfDue(Date.now() - began);
      await run.pause(index, Math.min(time - Date.now(), 1000));
    }
    return guard.verdict;
  } finally {
    guard.stop();
  }
}

/** Runs the teardown Job until it succeeds or the attempts are used up. Where it stops early, the operation's end purges the Job. */
export async function runTeardown(
  run: OperationRun,
  step: TeardownStep,
  index: number,
): Promise<StepResult> {
  const { progress } = run.operation;
  const own = progress.steps[index];
  const attempts = (own.attempts ??= []);
  for (;;) {
    const last = attempts.at(-1);
    if (last && last.number !== own.endedAttempts) {
      const stop = await runAttempt(run, step, index, last);
      if (stop) return stop;
    }
    if (last) {
      if (!(await purgeAttempt(run, index)))
        return failed(
          `${last.detail} Its pods have not gone, so nothing more is run.`,
        );
      if (last.state === 'succeeded') {
        progress.findings = [];
        return done(last.detail);
      }
      if (!last.retryAt)
        return failed(
          `The teardown has failed ${
            last.number === 1
              ? 'its one attempt'
              : `all ${last.number} attempts`
          }. ${last.detail}`,
        );
      const stop = await waitUntil(run, index, Date.parse(last.retryAt));
      if (stop) return stop;
    }
    run.stopIfCancelled(index);
    attempts.push({
      number: attempts.length + 1,
      state: 'running',
      detail: 'It is starting.',
      at: new Date().toISOString(),
    });
  }
}
