import {
  type CreateStep,
  listRefs,
  refKey,
} from 'reconciliation-health-engine';
import { openCopy } from '../run/copyCipher';
import { hasLostNamespace } from '../run/hasLostNamespace';
import {
  mayBeApplied,
  type OperationRun,
  type RunStep,
} from '../run/OperationRun';
import {
  done,
  failed,
  isRefusal,
  skipped,
  type StepResult,
} from '../run/StepResult';
import { createQuietly } from './createQuietly';
import { heldJob } from './heldJob';

/** Whether the object that was deleted is still on its way out. */
export async function isOldStillLeaving(
  run: OperationRun,
  { ref }: RunStep,
): Promise<boolean> {
  const { client } = run;
  return (await client.get(ref))?.metadata.deletionTimestamp !== undefined;
}

/** A refusal is tried again until the step's deadline, since the copy is all that is left of the object. */
export async function runCreate(
  run: OperationRun,
  step: RunStep<CreateStep>,
): Promise<StepResult> {
  const { ref, progress } = step;
  const name = listRefs([ref]);
  const { client } = run;
  const original = run.plan.removes.find(one => refKey(one) === refKey(ref));
  if (await hasLostNamespace(run, ref))
    return failed(
      `${name} cannot be created again, because its namespace was deleted.`,
    );

  const live = (await client.get(ref))?.metadata;
  if (live && live.uid !== original?.uid)
    return done(
      mayBeApplied(step)
        ? 'Created.'
        : 'Something else has already created it.',
    );
  if (live?.deletionTimestamp)
    throw new Error(`The old ${name} has not gone yet.`);
  if (live) return skipped('Not needed, since it was not deleted.');

  const { copies, heading } = run.operation;
  const saved = openCopy(copies[refKey(ref)], run.copyKey);
  // On the way back, nobody waits for its outcome.
  const copy =
    step.holdsJob && !run.operation.progress.ending
      ? heldJob(saved, heading.id)
      : saved;
  try {
    await run.send(step, () => createQuietly(client, ref, copy));
    return done('Created.');
  } catch (error) {
    const lastedSeconds =
      (Date.now() - Date.parse(progress.startedAt ?? '')) / 1000;
    if (isRefusal(error) && lastedSeconds > (step.timeoutSeconds ?? Infinity))
      return failed(
        `The cluster has kept refusing to create ${name} again. ${error.message}`,
      );
    throw error;
  }
}
