import { PreconditionFailed } from 'backstage-plugin-reconciliation-health-node';
import type { PatchStep } from 'reconciliation-health-engine';
import type { Snapshot } from 'reconciliation-health-engine';
import { objectIn } from '../../planning/objectsIn';
import type { OperationRun, RunStep } from '../run/OperationRun';
import { checkBeforeWrite } from '../run/checkBeforeWrite';
import { hasSyncBegun, isInEffect, resolveDoubt } from '../run/resolveDoubt';
import { RoutingClient } from '../run/RoutingClient';
import {
  done,
  failed,
  isFinal,
  skipped,
  type StepResult,
} from '../run/StepResult';
import { rollBack } from './rollBack';
import { overwrittenBy } from './undoPatch';
import { unlockRecord } from './unlockRecord';

const GONE = 'Not needed, since it has gone.';

const SYNCING = 'Not needed, since Argo CD has begun a sync.';

async function sendPatch(
  client: RoutingClient,
  step: PatchStep,
  checked: Snapshot,
): Promise<unknown> {
  if (step.revisions)
    return rollBack(client, step, {
      to: step.revisions.to,
      checked: objectIn(checked, step.ref),
    });
  if (step.purpose === 'unlock') return unlockRecord(client, step);
  // The check took a while, and a short sync can have come and gone meanwhile.
  return (
    (await hasSyncBegun(client, step)) || client.patch(step.ref, step.patch)
  );
}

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

  if (await hasSyncBegun(client, step)) return skipped(SYNCING);

  const stop = purpose === 'nudge' ? skipped : failed;
  const { objection, snapshot } = await checkBeforeWrite(run, step);
  if (objection) return stop(objection);
  try {
    if (step.undo !== 'none') {
      const fresh = await overwrittenBy(run, step);
      // An earlier attempt can land at any moment, and what it overwrote is then known only from before.
      const earlier = (progress.overwritten ?? []).filter(
        ({ path }) => !fresh.some(one => one.path === path),
      );
      progress.overwritten = [...fresh, ...earlier];
    }
    await run.send(step, () => sendPatch(client, step, snapshot));
    return done('Patched.');
  } catch (error) {
    // An autoscaler, or Argo CD itself, was quicker. The next attempt checks what that means.
    const mayRace = step.revisions || step.lastSync !== undefined;
    if (
      mayRace &&
      error instanceof PreconditionFailed &&
      error.reason === 'changed'
    )
      throw new Error(error.message);
    if (!isFinal(error)) throw error;
    return optional &&
      error instanceof PreconditionFailed &&
      error.reason === 'gone'
      ? skipped(GONE)
      : stop(error.message);
  }
}
