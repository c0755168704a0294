import type { PlanNote } from 'reconciliation-health-engine';
import { describeError } from '../../../util/describeError';
import { listRefs } from '../listRefs';
import type { OperationRun } from '../OperationRun';
import { stepsOf } from '../protectiveSteps';
import { isInEffect } from './isInEffect';

/** Sends again each patch that must hold and no longer does. Gives a note on each. */
export async function restoreSafeguards(
  run: OperationRun,
): Promise<PlanNote[]> {
  const { client } = await run.cluster();
  const notes: PlanNote[] = [];
  for (const { step, state } of stepsOf(run.operation)) {
    if (step.verb !== 'patch' || !step.mustHold || state !== 'done') continue;
    const { ref, patch, why } = step;
    if (await isInEffect(client, step)) continue;
    const live = await client.get(ref);
    if (!live) continue;
    await run.save();
    // A replacement has lost the safeguard too, and the patch refuses it.
    const result = await client.patch(ref, patch).then(
      () => 'It was put back.',
      error => `It could not be put back. ${describeError(error)}`,
    );
    notes.push({
      code: 'safeguard-lost',
      message: `Something undid a change to ${listRefs([
        ref,
      ])} that must hold. ${why} ${result}`,
      ref,
    });
  }
  return notes;
}
