import {
  listRefs,
  type PatchStep,
  type PlanNote,
  recheckPlan,
  type Snapshot,
  type Verdict,
} from 'reconciliation-health-engine';
import { describeError } from '../../../util/describeError';
import { incompleteRead } from '../../planning/incompleteRead';
import { objectsIn } from '../../planning/objectsIn';
import { refreshCopies } from './keptSecrets';
import { noteMembers } from './noteMembers';
import type { OperationRun, RunStep } from './OperationRun';
import { raiseAlarm } from './raiseAlarm';
import { isInEffect } from './resolveDoubt';
import { isUnanswered } from './StepResult';

export interface Recheck extends Verdict {
  snapshot: Snapshot;
  /** What had been retained or spared, had lost that, and has been put back if it could be. */
  lapses: PlanNote[];
  hasRepaired?: boolean;
}

interface Manner {
  signal?: AbortSignal;
  /** A quick read will do, unless it shows something to act on. */
  isQuick?: boolean;
}

/** Throws where a read failed, since that is neither a yes nor a no. */
async function planAgain(
  run: OperationRun,
  step: RunStep,
  { signal = run.signal, isQuick }: Manner,
): Promise<Verdict & { snapshot: Snapshot }> {
  const { plan } = run;
  const { request } = run.operation.mandate;
  const wasQuick = Boolean(isQuick && run.sweep);
  const { result, snapshot } = await run.readAfresh(
    read =>
      recheckPlan(read, request, { plan, nextStep: step.index }, new Date()),
    { signal, isQuick },
  );
  const { blockers, repairs = [], spentHooks = [] } = result;
  const unread = incompleteRead(result);
  if (unread) throw new Error(unread.message);
  if (wasQuick && blockers.length + repairs.length + spentHooks.length > 0)
    return planAgain(run, step, { signal });
  signal.throwIfAborted();
  await noteMembers(run, plan.removes, objectsIn(snapshot));
  await refreshCopies(run, snapshot);
  return { ...result, snapshot };
}

/** For a patch that only protects, and so is no step of its own. Gives the error, if any. */
async function sendRepair(
  run: OperationRun,
  { ref, patch }: PatchStep,
): Promise<string | undefined> {
  const { client } = run;
  await run.save();
  try {
    await client.patch(ref, patch);
    return undefined;
  } catch (error) {
    if (isUnanswered(error)) await run.noteUnansweredRepair(ref);
    return describeError(error);
  }
}

/** Sends again each patch that must hold and no longer does. A replacement has lost it too, and the patch refuses that. */
export async function restoreSafeguards(
  run: OperationRun,
): Promise<PlanNote[]> {
  const { client } = run;
  const notes: PlanNote[] = [];
  for (const step of run.steps) {
    if (
      step.verb !== 'patch' ||
      !step.mustHold ||
      step.progress.state !== 'done'
    )
      continue;
    const { ref, why } = step;
    if ((await isInEffect(client, step)) || !(await client.get(ref))) continue;
    const error = await sendRepair(run, step);
    const result = error
      ? `It could not be put back. ${error}`
      : 'It was put back.';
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

async function repair(
  run: OperationRun,
  { repairs = [], newVolumes = [] }: Verdict,
): Promise<void> {
  const { progress } = run.operation;
  for (const step of repairs) {
    const { ref, purpose, why } = step;
    const wasPromised = run.plan.volumes.some(
      ({ volume, mustRetain }) => mustRetain && volume?.uid === ref.uid,
    );
    const error = await sendRepair(run, step);
    const retained = newVolumes.find(({ volume }) => volume?.uid === ref.uid);
    if (error)
      await raiseAlarm(run, {
        code: purpose === 'spare' ? 'safeguard-lost' : 'retention-lost',
        message: `${why} That failed. ${error}`,
        ref,
      });
    else if (wasPromised)
      await raiseAlarm(run, {
        code: 'retention-restored',
        message: `Volume \`${ref.name}\` was set back to Retain.`,
        ref,
      });
    else if (retained)
      progress.volumes = [...(progress.volumes ?? []), retained];
  }
  await run.save();
}

/** The engine's verdict on fresh reads, after the repairs that it asks for. */
export async function recheck(
  run: OperationRun,
  step: RunStep,
  manner: Manner = {},
): Promise<Recheck> {
  const safeguards = await restoreSafeguards(run);
  const first = await planAgain(run, step, manner);
  const lost = first.blockers.filter(
    ({ code, ref }) =>
      code === 'retention-lost' &&
      !first.newVolumes?.some(({ volume }) => volume?.uid === ref?.uid),
  );
  const lapses = [...safeguards, ...lost];
  if (!first.repairs?.length) return { ...first, lapses };

  await repair(run, first);
  const second = await planAgain(run, step, { signal: manner.signal });
  // The first words give the cause. The second may only tell of our own repair.
  const blockers = second.blockers.map(
    note =>
      first.blockers.find(
        ({ code, ref }) => code === note.code && ref?.uid === note.ref?.uid,
      ) ?? note,
  );
  return { ...second, blockers, lapses, hasRepaired: true };
}

/** Lost retention has had its alarm from the repair. */
export async function raiseLapses(
  run: OperationRun,
  lapses: PlanNote[],
): Promise<void> {
  for (const note of lapses.filter(({ code }) => code === 'safeguard-lost'))
    await raiseAlarm(run, note);
}
