import { setTimeout as sleep } from 'node:timers/promises';
import type { OperationRun } from '../operations/OperationRun';
import type { Ending } from '../operations/StoredOperation';
import { describeError } from '../util/describeError';
import { unregisterEntity } from './unregisterEntity';

const ATTEMPTS = 5;
const RETRY_MS = 2000;

/** The last act of an operation whose steps have all succeeded. Until its answer is saved, a restart repeats it. */
export async function withUnregistration(
  run: OperationRun,
  success: Ending,
): Promise<Ending> {
  const { operation, services, signal } = run;
  const { unregister } = operation.mandate;
  if (!unregister) return success;
  const ending = (state: Ending['state'], more: string) => ({
    state,
    outcome: `${success.outcome} ${more}`,
  });

  for (let attempt = 1; ; attempt++) {
    // Proves that the lease still holds, and brings word of a cancellation.
    await run.save();
    if (operation.cancelledBy)
      return ending(
        'cancelled',
        `Cancelled by \`${operation.cancelledBy}\` before the entity was unregistered.`,
      );
    try {
      return ending('succeeded', await unregisterEntity(services, unregister));
    } catch (error) {
      if (attempt === ATTEMPTS)
        return ending(
          'failed',
          `The entity could not be unregistered, so finalize again: ${describeError(
            error,
          )}`,
        );
    }
    await sleep(RETRY_MS, undefined, { signal });
  }
}
