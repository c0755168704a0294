import type { CompoundEntityRef } from '@backstage/catalog-model';
import {
  clustersOf,
  decommissionsIn,
  type OperationSummary,
} from 'backstage-plugin-reconciliation-health-common';
import type { Session } from '../access/Session';

export interface Decommission extends Omit<OperationSummary, 'otherClusters'> {
  isFinalized: boolean;
}

/** Newest first. */
export async function readHistory(
  session: Session,
  entity: CompoundEntityRef,
): Promise<OperationSummary[]> {
  const history: OperationSummary[] = [];
  const readPage = (cursor?: string) =>
    session.call((client, options) =>
      client.listOperations(entity, { limit: 100, cursor }, options),
    );
  let cursor: string | undefined;
  do {
    const { items, nextCursor } = await readPage(cursor);
    history.push(...items);
    cursor = nextCursor;
  } while (cursor);
  return history;
}

/** The last decommission in each `cluster`, wherever it was asked for. Once the objects have gone, nothing else says where they were. */
export async function listDecommissions(
  session: Session,
  entity: CompoundEntityRef,
): Promise<Decommission[]> {
  const history = await readHistory(session, entity);

  return [...new Set(history.flatMap(clustersOf))].flatMap(cluster =>
    decommissionsIn(history, cluster)
      .slice(0, 1)
      .map(({ decommission: { otherClusters: _, ...summary }, finalize }) => ({
        ...summary,
        cluster,
        isFinalized: finalize !== undefined,
      })),
  );
}
