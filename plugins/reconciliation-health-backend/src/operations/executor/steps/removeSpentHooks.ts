import type { DeleteStep } from 'reconciliation-health-engine';
import { describeError } from '../../../util/describeError';
import type { OperationRun } from '../run/OperationRun';
import { raiseAlarm } from '../run/raiseAlarm';
import { readOutcome } from './readOutcome';

/** Argo CD makes these after the confirmation, so they have no step. Each one's outcome and log tail are saved first. */
export async function removeSpentHooks(
  run: OperationRun,
  hooks: readonly DeleteStep[],
): Promise<void> {
  const { progress } = run.operation;
  for (const { ref, why, propagation, saveLogsOf: pods = [] } of hooks) {
    const { client } = run;
    const others = () => progress.saved.filter(one => one.ref.uid !== ref.uid);
    const outcome = await readOutcome(client, { ref, pods, earlier: others() });
    progress.saved = [...others(), outcome];
    await run.save();
    try {
      await client.delete(ref, { propagation });
    } catch (error) {
      await raiseAlarm(run, {
        code: 'hook-left',
        message: `${why} That failed. ${describeError(error)}`,
        ref,
      });
    }
  }
}
