import type { TeardownAttempt } from 'backstage-plugin-reconciliation-health-common';
import { judgeTeardown, toRef } from 'reconciliation-health-engine';
import type { StepProgress } from '../../store/StoredOperation';
import type { OperationRun, RunStep } from '../run/OperationRun';
import { failed, type StepResult } from '../run/StepResult';
import { readAttempt } from './readAttempt';
import { WaitGuard } from './WaitGuard';

const POLL_MS = 500;
/** Every pod takes a moment to start. */
const USUAL_START_MS = 10_000;

/** Follows a Job until the attempt has an outcome, which `end` notes. Gives a result only where a guard has tripped. */
export async function watchAttempt(
  run: OperationRun,
  step: RunStep,
  {
    attempt,
    job,
    end,
  }: {
    attempt: TeardownAttempt;
    job: NonNullable<StepProgress['job']>;
    end: (outcome: Pick<TeardownAttempt, 'state' | 'detail'>) => Promise<void>;
  },
): Promise<StepResult | undefined> {
  const { progress } = run.operation;
  const { startTimeoutMs } = run.services.settings.actions.teardown;
  const guard = new WaitGuard(run, step, [toRef(job)]);
  try {
    for (;;) {
      const found = await readAttempt(run, job);
      const now = new Date();
      job.uid ??= found.job?.uid;
      const outcome = judgeTeardown(
        found.job ? [found.job, ...found.pods] : [],
        now,
      );
      const isStalled = ['image-missing', 'not-starting'].includes(
        outcome.state,
      );
      job.stalledSince = isStalled
        ? job.stalledSince ?? now.toISOString()
        : undefined;
      const stalledMs = now.getTime() - Date.parse(job.stalledSince ?? '');

      if (
        isStalled ? stalledMs > startTimeoutMs : outcome.state !== 'running'
      ) {
        guard.stop();
        await end(outcome);
        if (outcome.state === 'succeeded') return undefined;
        await guard.explainFailure();
        // Their actions are on a Job that is about to be purged.
        progress.findings = progress.findings.map(finding => ({
          ...finding,
          actions: [],
        }));
        return undefined;
      }
      if (guard.objection) return failed(guard.objection);

      const isUsual =
        outcome.state === 'not-starting' && stalledMs < USUAL_START_MS;
      Object.assign(
        attempt,
        isUsual ? { state: 'running', detail: 'It is starting.' } : outcome,
      );
      await run.report(step, `Attempt ${attempt.number}: ${attempt.detail}`);
      guard.checkIfDue(now.getTime() - Date.parse(attempt.at));
      await run.pause(POLL_MS);
      run.interruption.throwIfAborted();
    }
  } finally {
    guard.stop();
  }
}
