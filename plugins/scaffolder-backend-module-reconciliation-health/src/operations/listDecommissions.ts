import type { CompoundEntityRef } from '@backstage/catalog-model';
import type { OperationSummary } from 'backstage-plugin-reconciliation-health-common';
import type { Session } from '../access/Session';

export interface Decommission extends OperationSummary {
  isFinalized: boolean;
}

/** The last decommission in each cluster. Once the objects have gone, nothing else says where they were. */
export async function listDecommissions(
  session: Session,
  entity: CompoundEntityRef,
): Promise<Decommission[]> {
  const latest = new Map<string, Decommission>();
  const finalized = new Set<string>();
  const readPage = (cursor?: string) =>
    session.call((client, options) =>
      client.listOperations(entity, { limit: 100, cursor }, options),
    );
  let cursor: string | undefined;
  do {
    const { items, nextCursor } = await readPage(cursor);
    for (const operation of items) {
      const { action, cluster, state } = operation;
      if (action === 'finalize' && state === 'succeeded')
        finalized.add(cluster);
      if (action === 'decommission' && !latest.has(cluster)) {
        const isFinalized = finalized.has(cluster);
        latest.set(cluster, { ...operation, isFinalized });
      }
    }
    cursor = nextCursor;
  } while (cursor);
  return [...latest.values()];
}
