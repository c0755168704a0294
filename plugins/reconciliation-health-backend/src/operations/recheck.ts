import { readForPlan } from 'backstage-plugin-reconciliation-health-node';
import {
  type PlanNote,
  recheckPlan,
  type Snapshot,
} from 'reconciliation-health-engine';
import { incompleteRead } from '../actions/incompleteRead';
import type { OperationRun } from './OperationRun';

/** The guards, on fresh reads. Throws where a read failed, since that is neither a yes nor a no. */
export async function recheck(
  run: OperationRun,
  nextStep: number,
  signal = run.signal,
): Promise<{ blockers: PlanNote[]; snapshot: Snapshot }> {
  const { plan, request, needs } = run.operation.mandate;
  const { connection } = await run.cluster();
  const { result, snapshot } = await readForPlan(
    connection,
    read => recheckPlan(read, request, { plan, nextStep }, new Date()),
    { needs, signal },
  );
  const gap = incompleteRead(result);
  if (gap) throw new Error(gap.message);
  return { blockers: result.blockers, snapshot };
}
