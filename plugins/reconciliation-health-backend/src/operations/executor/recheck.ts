import { readForPlan } from 'backstage-plugin-reconciliation-health-node';
import {
  recheckPlan,
  type Snapshot,
  type Verdict,
} from 'reconciliation-health-engine';
import { incompleteRead } from '../planning/incompleteRead';
import { noteMembers } from './noteMembers';
import type { OperationRun } from './OperationRun';

/** The guards, on fresh reads. Throws where a read failed, since that is neither a yes nor a no. */
export async function recheck(
  run: OperationRun,
  nextStep: number,
  signal = run.signal,
): Promise<Verdict & { snapshot: Snapshot }> {
  const { mandate, progress } = run.operation;
  const { request, needs } = mandate;
  const plan = {
    ...mandate.plan,
    volumes: [...mandate.plan.volumes, ...(progress.volumes ?? [])],
  };
  const { connection } = await run.cluster();
  const { result, snapshot } = await readForPlan(
    connection,
    read => recheckPlan(read, request, { plan, nextStep }, new Date()),
    { needs, signal },
  );
  const gap = incompleteRead(result);
  if (gap) throw new Error(gap.message);
  signal.throwIfAborted();
  await noteMembers(run, plan.removes, snapshot.objects);
  return { ...result, snapshot };
}
