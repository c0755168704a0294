import type {
  LooseEnd,
  PatchStep,
  Ref,
  StepPurpose,
} from 'reconciliation-health-engine';
import type { StepProgress } from '../../store/StoredOperation';
import {
  mayBeApplied,
  type OperationRun,
  type RunStep,
} from '../run/OperationRun';
import { undoPatch } from '../steps/undoPatch';
import { POLL_MS, type WayBack } from './WayBack';

const DESTRUCTION_WATCH_MS = 10_000;

const looseEndKinds: Partial<Record<StepPurpose, LooseEnd['kind']>> = {
  pause: 'paused',
  unreserve: 'not-reserved',
};

/** A provisioner that has already begun goes on, whatever the policy now says. */
async function isDestroyedAnyway(
  run: OperationRun,
  ref: Ref,
): Promise<boolean> {
  const { client } = run;
  const until = Date.now() + DESTRUCTION_WATCH_MS;
  while (await client.get(ref).then(Boolean, () => true)) {
    if (Date.now() > until) return false;
    await run.pause(POLL_MS);
  }
  return true;
}

async function restore(
  wayBack: WayBack,
  step: RunStep<PatchStep>,
): Promise<StepProgress['restored']> {
  const { run } = wayBack;
  const staysPaused =
    step.undo === 'resume' && run.isPastReturn && !run.operation.cancelledBy;
  const result = await wayBack.attempt(() =>
    undoPatch(run, step, { onlyLook: staysPaused }),
  );
  if (step.irreversible && (await isDestroyedAnyway(run, step.ref)))
    return { state: 'left', detail: 'It was too late to undo.' };
  if (!result) return undefined;
  const { state, detail } = result;
  return state === 'restored' || (state === 'left' && !step.irreversible)
    ? { state, detail }
    : { state: 'failed', detail: `It could not be undone. ${detail}` };
}

/** A root that is deleted while a trial holds it still takes nothing along, until it is let go. */
async function isLostRoot(wayBack: WayBack, ref: Ref): Promise<boolean> {
  const { run } = wayBack;
  if (
    run.isPastReturn ||
    !run.plan.trial?.frozen.some(({ uid }) => uid === ref.uid)
  )
    return false;
  const found = await wayBack.attempt(() => run.client.getSlim([ref]));
  return (
    Array.isArray(found) &&
    !found.some(
      ({ uid, deletionTimestamp }) => uid === ref.uid && !deletionTimestamp,
    )
  );
}

/** Undoes a patch as its step declares. */
export async function undo(
  wayBack: WayBack,
  step: RunStep<PatchStep>,
): Promise<void> {
  const { ref, purpose, progress } = step;
  if (
    step.undo === 'none' ||
    !mayBeApplied(step) ||
    progress.overwritten?.length === 0
  )
    return;
  progress.restored ??= await restore(wayBack, step);
  await wayBack.run.save();

  const state = progress.restored?.state ?? 'failed';
  const fields = (progress.overwritten ?? []).map(
    ({ path, original }) => `${path}: ${JSON.stringify(original) ?? 'not set'}`,
  );
  if (state === 'failed')
    wayBack.looseEnds.push({
      kind: looseEndKinds[purpose] ?? 'not-restored',
      ref,
      detail: fields.join(', '),
    });
  else if (state === 'left' && (await isLostRoot(wayBack, ref)))
    wayBack.looseEnds.push({ kind: 'root-deleted', ref });
  else if (state === 'restored' && step.irreversible)
    wayBack.looseEnds.push({ kind: 'maybe-destroyed', ref });
}
