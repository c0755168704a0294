import type { Operation } from 'backstage-plugin-reconciliation-health-common';
import { isOpen } from 'backstage-plugin-reconciliation-health-common';
import type { Session } from '../access/Session';
import { describeEnd, reportProgress } from './reportProgress';

/** Reads them, and logs their progress. */
export async function readOperations(
  session: Session,
  ids: string[],
): Promise<Operation[]> {
  const operations = await Promise.all(
    ids.map(id =>
      session.call((client, options) => client.getOperation(id, options)),
    ),
  );
  for (const operation of operations) reportProgress(session, operation);
  return operations;
}

/** Set as soon as one of them has ended badly. */
export function failureIn(operations: Operation[]): string | undefined {
  const failed = operations.filter(
    one => !isOpen(one) && one.state !== 'succeeded',
  );
  if (failed.length === 0) return undefined;
  return [
    ...failed.map(one => `[${one.cluster}] ${describeEnd(one)}`),
    ...operations
      .filter(({ state }) => state === 'running')
      .map(one => `[${one.cluster}] The ${one.action} goes on.`),
  ].join(' ');
}
