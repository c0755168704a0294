import { setTimeout as sleep } from 'node:timers/promises';
import { toRef } from 'reconciliation-health-engine';
import type { OperationRun, RunStep } from '../run/OperationRun';
import { readAttempt } from './readAttempt';
import { readOutcome } from './readOutcome';

const PATIENCE_MS = 5 * 60_000;
const POLL_MS = 250;

/** Saves how the step's Job ended, and removes it with its pods, cancelled or not. Says whether they have gone. */
export async function purgeAttempt(
  run: OperationRun,
  { progress: step }: RunStep,
): Promise<boolean> {
  const { progress } = run.operation;

  const { client } = run;
  const attempt = step.attempts?.at(-1);
  if (attempt?.state === 'running')
    Object.assign(attempt, { state: 'failed', detail: 'It was stopped.' });

  while (step.job) {
    const { job, pods } = await readAttempt(run, step.job);
    if (!job && pods.length === 0) {
      step.job = undefined;
      await run.save();
      break;
    }
    step.job.uid ??= job?.uid;
    if (!step.job.purgedAt) {
      const outcome = await readOutcome(client, {
        ref: toRef(step.job),
        pods,
        earlier: progress.saved,
      });
      progress.saved.push(outcome);
      step.job.purgedAt = new Date().toISOString();
      await run.save();
    }
    if (job && !job.deletionTimestamp)
      await client.delete(toRef(job), { propagation: 'Foreground' });
    else if (Date.now() - Date.parse(step.job.purgedAt) > PATIENCE_MS)
      return false;
    await sleep(POLL_MS, undefined, { signal: run.signal });
  }
  return true;
}
