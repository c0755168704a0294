import { isError } from '@backstage/errors';
import { isOpen } from 'backstage-plugin-reconciliation-health-common';
import type { Session } from '../access/Session';

/** The backend then puts back what they paused, or withdraws their request. One that is past cancelling goes on, and the log says so. */
export async function cancelOperations(
  session: Session,
  ids: string[],
): Promise<void> {
  for (const id of ids) {
    try {
      const operation = await session.call((client, options) =>
        client.getOperation(id, options),
      );
      if (!isOpen(operation)) continue;
      await session.call((client, options) =>
        client.cancelOperation(id, options),
      );
      session.logger.info(`Cancelled operation ${id}.`);
    } catch (error) {
      session.logger.warn(
        `Operation ${id} could not be cancelled. ${
          isError(error) ? error.message : error
        }`,
      );
    }
  }
}
