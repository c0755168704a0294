import { describeError } from '../../util/describeError';
import type { Ending } from '../store/StoredOperation';
import { CancelledError, type OperationRun } from './run/OperationRun';
import { persist } from './run/persist';
import { unregisterEntity } from './unregisterEntity';

const ATTEMPTS = 6;

/** The last step of a finalize that was asked to. It comes before the ending is saved, so a crash repeats it. */
export async function finishByUnregistering(
  run: OperationRun,
  ending: Ending,
): Promise<Ending> {
  const { unregister } = run.operation.mandate;
  if (!unregister) return ending;
  const unregisterOnce = async () => {
    await run.save();
    run.interruption.throwIfAborted();
    return unregisterEntity(run.services, unregister);
  };
  try {
    const said = await persist(unregisterOnce, {
      signal: run.interruption,
      goOn: (_, attempt) => attempt < ATTEMPTS,
    });
    return { ...ending, outcome: `${ending.outcome} ${said}` };
  } catch (error) {
    run.signal.throwIfAborted();
    return error instanceof CancelledError
      ? {
          state: 'cancelled',
          outcome: `Cancelled by \`${run.operation.cancelledBy}\`, so the entity stays in the catalog. ${ending.outcome}`,
        }
      : {
          state: 'failed',
          outcome: `${
            ending.outcome
          } The entity could not be unregistered. ${describeError(error)}`,
        };
  }
}
