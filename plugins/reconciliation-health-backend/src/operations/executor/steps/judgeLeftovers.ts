import { readForPlan } from 'backstage-plugin-reconciliation-health-node';
import { makePlan, type WaitOutcome } from 'reconciliation-health-engine';
import { incompleteRead } from '../../planning/incompleteRead';
import { listRefs } from '../listRefs';
import type { OperationRun } from '../OperationRun';

const PATIENCE_MS = 15 * 60_000;

/** A component is deleted only if a new plan would find nothing to remove: it may have gained members since the confirmation. */
export async function judgeLeftovers(
  run: OperationRun,
  waitedMs: number,
): Promise<WaitOutcome | undefined> {
  const { plan, request, needs } = run.operation.mandate;
  if (plan.action !== 'decommission') return undefined;
  const { connection } = await run.cluster();
  const { result, snapshot } = await readForPlan(
    connection,
    read => makePlan(read, { ...request, decommissioned: plan }, new Date()),
    { needs, signal: run.signal },
  );
  const gap = incompleteRead(result);
  if (gap) throw new Error(gap.message);
  const { removes } = result.plan;
  if (removes.length === 0) return undefined;

  const uids = new Set(removes.map(({ uid }) => uid));
  const areAllLeaving = snapshot.objects.every(
    ({ uid, deletionTimestamp }) => !uids.has(uid) || deletionTimestamp,
  );
  return areAllLeaving && waitedMs < PATIENCE_MS
    ? { state: 'waiting', detail: `Still there: ${listRefs(removes)}.` }
    : {
        state: 'failed',
        detail: `The component is not deleted, because it has gained ${listRefs(
          removes,
        )}. Decommission it again.`,
      };
}
