import { unregisterEntity } from './unregisterEntity';
import { describeError } from '../../util/describeError';
import type { OperationRun } from './OperationRun';
import type { Ending } from '../store/StoredOperation';

const ATTEMPTS = 5;

/** The last step of a finalize that was asked to. It comes before the ending is saved, so a crash repeats it. */
export async function finishByUnregistering(
  run: OperationRun,
  ending: Ending,
): Promise<Ending> {
  const { unregister } = run.operation.mandate;
  if (!unregister) return ending;
  for (let attempt = 1; ; attempt++) {
    await run.save();
    const { cancelledBy } = run.operation;
    if (cancelledBy)
      return {
        state: 'cancelled',
        outcome: `Cancelled by \`${cancelledBy}\`, so the entity stays in the catalog. ${ending.outcome}`,
      };
    try {
      const said = await unregisterEntity(run.services, unregister);
      return { ...ending, outcome: `${ending.outcome} ${said}` };
    } catch (error) {
      if (attempt === ATTEMPTS)
        return {
          state: 'failed',
          outcome: `${
            ending.outcome
          } The entity could not be unregistered. ${describeError(error)}`,
        };
      await run.sleep(250 * 2 ** attempt);
    }
  }
}
