import {
  type ClusterClient,
  PreconditionFailed,
} from 'backstage-plugin-reconciliation-health-node';
import type { PatchStep } from 'reconciliation-health-engine';
import type { OperationRun } from '../OperationRun';
import { hasDeletedAll, isReservation } from '../protectiveSteps';
import { recheck } from '../recheck';
import { hasLostNamespace } from './hasLostNamespace';
import {
  done,
  failed,
  failIfRefused,
  reasonsOf,
  skipped,
  type StepResult,
} from './StepResult';

export async function runPatch(
  run: OperationRun,
  step: PatchStep,
  index: number,
): Promise<StepResult> {
  const { client } = await run.cluster();
  // Asked before the guards are: they would take the effect of our own patch for someone else's doing.
  if (
    run.operation.progress.steps[index].sent &&
    (await isInEffect(client, step))
  )
    return done('Patched.');

  const { onlyIfGone } = step;
  if (
    onlyIfGone &&
    (await client.get(onlyIfGone))?.metadata.uid === onlyIfGone.uid
  ) {
    return skipped(`Not needed, since \`${onlyIfGone.name}\` is still there.`);
  }
  if (onlyIfGone && (await hasLostNamespace(run, onlyIfGone))) {
    return skipped(
      'Its namespace was deleted. The volume stays released, so that nobody gets it by reusing the names.',
    );
  }
  if (!isReservation(step)) {
    const { blockers } = await recheck(run, index);
    // After the last delete, the outcome is still worth waiting for.
    const stop = hasDeletedAll(run.operation) ? skipped : failed;
    if (blockers.length > 0) return stop(reasonsOf(blockers));
  }

  await run.announceWrite(index);
  return client
    .patch(step.ref, step.patch)
    .then(() => done('Patched.'), failIfRefused);
}

/** A test that no object passes keeps the client from sending anything. */
async function isInEffect(
  client: ClusterClient,
  { ref, patch }: PatchStep,
): Promise<boolean> {
  try {
    return (
      (await client.patch(ref, [
        ...patch,
        { op: 'test', path: '/kind', value: '' },
      ])) === 'already'
    );
  } catch (error) {
    if (error instanceof PreconditionFailed) return false;
    throw error;
  }
}
