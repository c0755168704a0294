import type { FindingHistory } from 'backstage-plugin-reconciliation-health-common';
import { useActions } from '../actions/ActionsContext';
import { readPages } from '../api/readPages';
import { type LiveResult, useLiveQuery } from '../api/useLiveQuery';

const OCCURRENCES_PER_PAGE = 50;

/** The newest pages of the entity's history. All of them are kept current, since an old finding can resolve today. */
export function useFindingHistory(
  pages = 1,
): LiveResult<FindingHistory | undefined> {
  const { entity, entityRef } = useActions();
  return useLiveQuery(
    `history:${entityRef}:${pages}`,
    async api =>
      entity &&
      readPages(
        cursor =>
          api.getFindingHistory(entity, {
            limit: OCCURRENCES_PER_PAGE,
            cursor,
          }),
        pages,
      ),
  );
}
