import type { PlanNote, Snapshot } from 'reconciliation-health-engine';
import type { OperationRun } from '../OperationRun';
import { recheckAndRepair } from './recheckAndRepair';
import { restoreSafeguards } from './restoreSafeguards';

/** Before anything that cannot be undone. A protection that has just lapsed blocks even once it is back, since it may lapse again. */
export async function guardDestruction(
  run: OperationRun,
  index: number,
): Promise<{ blockers: PlanNote[]; snapshot: Snapshot }> {
  const { blockers, lapses, snapshot } = await recheckAndRepair(run, index);
  const notes = [...(await restoreSafeguards(run)), ...lapses, ...blockers];
  return {
    blockers: [...new Map(notes.map(note => [note.message, note])).values()],
    snapshot,
  };
}
