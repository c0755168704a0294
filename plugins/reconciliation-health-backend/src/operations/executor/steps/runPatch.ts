import { PreconditionFailed } from 'backstage-plugin-reconciliation-health-node';
import type { PatchStep } from 'reconciliation-health-engine';
import type { OperationRun, RunStep } from '../run/OperationRun';
import { checkBeforeWrite } from '../run/recheck';
import {
  done,
  failed,
  isFinal,
  skipped,
  type StepResult,
} from '../run/StepResult';
import { isInEffect, resolveDoubt } from '../run/resolveDoubt';
import { overwrittenBy } from './undoPatch';
import { unlockRecord } from './unlockRecord';

const GONE = 'Not needed, since it has gone.';

export async function runPatch(
  run: OperationRun,
  step: RunStep<PatchStep>,
): Promise<StepResult> {
  const { client } = run;
  const { ref, progress, purpose, optional } = step;
  // Asked before the guard is: it would take the effect of our own patch for someone else's doing.
  await resolveDoubt(client, step);
  if (progress.write === 'applied') return done('Patched.');
  const live = await client.get(ref);
  if (!live && optional) return skipped(GONE);
  if (purpose === 'pause' && (await isInEffect(client, step)))
    return done('It was so already.');

  const stop = purpose === 'nudge' ? skipped : failed;
  const { objection } = await checkBeforeWrite(run, step);
  if (objection) return stop(objection);
  try {
    if (step.undo !== 'none')
      progress.overwritten = await overwrittenBy(run, step);
    await run.send(step, () =>
      purpose === 'unlock'
        ? unlockRecord(client, step)
        : client.patch(ref, step.patch),
    );
    return done('Patched.');
  } catch (error) {
    if (!isFinal(error)) throw error;
    return optional &&
      error instanceof PreconditionFailed &&
      error.reason === 'gone'
      ? skipped(GONE)
      : stop(error.message);
  }
}
