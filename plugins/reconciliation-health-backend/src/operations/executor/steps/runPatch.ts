import { PreconditionFailed } from 'backstage-plugin-reconciliation-health-node';
import type { PatchStep } from 'reconciliation-health-engine';
import type { OperationRun } from '../OperationRun';
import { hasDeletedAll } from '../protectiveSteps';
import { guardDestruction } from './guardDestruction';
import { isInEffect } from './isInEffect';
import { recheckAndRepair } from './recheckAndRepair';
import {
  done,
  failed,
  failIfRefused,
  reasonsOf,
  skipped,
  type StepResult,
} from './StepResult';
import { overwrittenBy } from './undoPause';
import { whyNotReserve } from './whyNotReserve';

const GONE = 'Not needed, since it has gone.';

async function guard(
  run: OperationRun,
  step: PatchStep,
  index: number,
): Promise<StepResult | undefined> {
  if (step.onlyIfGone) {
    const reason = await whyNotReserve(run, step.onlyIfGone);
    return reason ? skipped(reason) : undefined;
  }
  const { blockers } = await (step.destructive
    ? guardDestruction(run, index)
    : recheckAndRepair(run, index));
  const onlyProtects = step.phase === 'retain' || step.mustHold;
  const standing = blockers.filter(
    ({ code }) => !onlyProtects || code !== 'retention-lost',
  );
  if (standing.length === 0) return undefined;
  // After the last delete, the outcome is still worth waiting for.
  const stop = hasDeletedAll(run.operation) ? skipped : failed;
  return stop(reasonsOf(standing));
}

export async function runPatch(
  run: OperationRun,
  step: PatchStep,
  index: number,
): Promise<StepResult> {
  const { client } = await run.cluster();
  const progress = run.operation.progress.steps[index];
  // Asked before the guards are: they would take the effect of our own patch for someone else's doing.
  if (progress.sent && (await isInEffect(client, step)))
    return done('Patched.');
  if (step.optional && !(await client.get(step.ref)))
    return progress.sent ? done('It has gone.') : skipped(GONE);

  const stop = await guard(run, step, index);
  if (stop) return stop;

  if (step.pauses && !progress.overwritten) {
    const live = await client.get(step.ref);
    if (!live) return skipped(GONE);
    if (live.metadata.uid !== step.ref.uid)
      throw new PreconditionFailed(step.ref, 'replaced');
    progress.overwritten = overwrittenBy(run, step, live);
  }
  await run.announceWrite(index);
  try {
    await client.patch(step.ref, step.patch);
    return done('Patched.');
  } catch (error) {
    const isGone =
      error instanceof PreconditionFailed && error.reason === 'gone';
    return isGone && step.optional ? skipped(GONE) : failIfRefused(error);
  }
}
