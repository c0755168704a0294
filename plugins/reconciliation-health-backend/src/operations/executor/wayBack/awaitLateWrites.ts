import type { OperationRun, RunStep } from '../run/OperationRun';
import { resolveDoubt } from '../run/resolveDoubt';
import { purgeAttempt } from '../steps/purgeAttempt';
import { readAttempt } from '../steps/readAttempt';
import { reserverFor } from '../steps/runReserve';
import { POLL_MS } from './WayBack';

/** Its name is kept, since an earlier request may create it again. */
async function stopTeardown(run: OperationRun, step: RunStep): Promise<void> {
  const { job } = step.progress;
  if (
    job &&
    (await readAttempt(run, job)).job &&
    (await purgeAttempt(run, step))
  )
    step.progress.job = { ...job, uid: undefined, purgedAt: undefined };
}

/**
 * A write that got no answer can still take effect. Were that after the way back, nothing would undo it or tell of it.
 * What cannot wait is done meanwhile. An error is left to the rest of the way back, which does the same and reports it.
 */
export async function awaitLateWrites(run: OperationRun): Promise<void> {
  const deadlines = run.steps.map(({ progress }) =>
    Date.parse(progress.mayLandUntil ?? ''),
  );
  // What is irreversible cannot happen twice. Another patch can, after it was undone.
  const mayStillLand = ({ index, irreversible, progress }: RunStep) =>
    Date.now() < deadlines[index] &&
    !(irreversible && progress.write === 'applied');
  const reserveFreed = reserverFor(run);

  while (run.steps.some(mayStillLand)) {
    await Promise.allSettled([
      reserveFreed(),
      ...run.steps.map(step => stopTeardown(run, step)),
      ...run.steps
        .filter(({ irreversible }) => irreversible)
        .map(step => resolveDoubt(run.client, step)),
    ]);
    await run.pause(POLL_MS);
  }
}
