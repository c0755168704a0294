import type { ChangeList } from 'backstage-plugin-reconciliation-health-common';
import { useActions } from '../actions/ActionsContext';
import { readPages } from '../api/readPages';
import { type LiveResult, useLiveQuery } from '../api/useLiveQuery';

const CHANGES_PER_PAGE = 50;

/** The newest pages of the entity's rollouts, Helm revisions and syncs. */
export function useChanges(pages: number): LiveResult<ChangeList | undefined> {
  const { entity, entityRef } = useActions();
  return useLiveQuery(
    `changes:${entityRef}:${pages}`,
    async api =>
      entity &&
      readPages(
        cursor => api.listChanges(entity, { limit: CHANGES_PER_PAGE, cursor }),
        pages,
      ),
  );
}
