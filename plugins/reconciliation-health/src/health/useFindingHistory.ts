import type { CompoundEntityRef } from '@backstage/catalog-model';
import type { FindingHistory } from 'backstage-plugin-reconciliation-health-common';
import { useActions } from '../actions/ActionsContext';
import type { ReconciliationHealthApi } from '../api/reconciliationHealthApiRef';
import { type LiveResult, useLiveQuery } from '../api/useLiveQuery';

const OCCURRENCES_PER_PAGE = 50;

/** The newest pages of the entity's history. All of them are kept current, since an old finding can resolve today. */
export function useFindingHistory(
  pages = 1,
): LiveResult<FindingHistory | undefined> {
  const { entity, entityRef } = useActions();
  return useLiveQuery(
    `history:${entityRef}:${pages}`,
    async api => entity && readPages(api, entity, pages),
  );
}

async function readPages(
  api: ReconciliationHealthApi,
  entity: CompoundEntityRef,
  pages: number,
): Promise<FindingHistory> {
  const read = (cursor?: string) =>
    api.getFindingHistory(entity, { limit: OCCURRENCES_PER_PAGE, cursor });
  let history = await read();
  for (let count = 1; count < pages && history.nextCursor; count++) {
    const older = await read(history.nextCursor);
    history = { ...older, items: [...history.items, ...older.items] };
  }
  return history;
}
