import { describeError } from '../../util/describeError';
import { noteMembers } from './noteMembers';
import type { OperationRun } from './OperationRun';
import { isPastReturn, stepsOf } from './protectiveSteps';
import { isRefusal } from './steps/StepResult';
import { undoPause } from './steps/undoPause';
import { purgeAttempt } from './teardown/purgeAttempt';

const PATIENCE_MS = 15 * 60_000;
const LAST_RETRY_MS = 10_000;

/** Gives the error that it had to give up on, if any. */
async function persist(
  run: OperationRun,
  task: () => Promise<unknown>,
  deadline: number,
): Promise<string | undefined> {
  for (let delay = 200; ; delay = Math.min(delay * 2, LAST_RETRY_MS)) {
    try {
      await task();
      return undefined;
    } catch (error) {
      run.signal.throwIfAborted();
      if (isRefusal(error) || Date.now() > deadline)
        return describeError(error);
      await run.sleep(delay);
    }
  }
}

/** After a cancellation or a failure: purges the teardown's Job, and undoes the pauses, last first. It can be resumed. */
export async function windUp(run: OperationRun): Promise<void> {
  const { operation } = run;
  const { mandate, progress, cancelledBy } = operation;
  if (progress.ending?.state === 'succeeded' || !mandate.plan.component) return;
  const deadline = Date.now() + PATIENCE_MS;
  const steps = [...stepsOf(operation).entries()];

  for (const [index, { job }] of steps)
    if (job) await persist(run, () => purgeAttempt(run, index), deadline);

  // Before the pauses are undone, after which what has gone may be created again.
  await persist(
    run,
    async () => {
      const { client } = await run.cluster();
      const refs = (progress.members ?? []).map(({ ref }) => ref);
      await noteMembers(run, refs, await client.getSlim(refs));
    },
    0,
  );

  if (!cancelledBy && isPastReturn(operation)) return;
  for (const [index, { step, overwritten, restored }] of steps.reverse()) {
    if (!overwritten?.length || restored) continue;
    const error = await persist(
      run,
      async () => {
        progress.steps[index].restored = await undoPause(
          run,
          step.ref,
          overwritten,
        );
      },
      deadline,
    );
    if (error)
      progress.steps[index].restored = {
        state: 'failed',
        detail: `It could not be undone. ${error}`,
      };
    await run.save();
  }
}
