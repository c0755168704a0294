import { useState } from 'react';
import { useActions } from '../../actions/ActionsContext';
import { useLiveQuery } from '../../api/useLiveQuery';

const PER_PAGE = 50;

/** One page of the entity's retained data, or on a page without an entity of all that the user owns, kept current. */
export function useRetainedData() {
  const { entityRef } = useActions();
  const [cursors, setCursors] = useState<string[]>([]);
  const query = { entityRef, limit: PER_PAGE, cursor: cursors.at(-1) };
  const result = useLiveQuery(`retained:${JSON.stringify(query)}`, api =>
    api.listRetainedData(query),
  );
  const next = result.answer?.nextCursor;
  return {
    ...result,
    pageNumber: cursors.length + 1,
    previousPage:
      cursors.length > 0 ? () => setCursors(cursors.slice(0, -1)) : undefined,
    nextPage: next ? () => setCursors([...cursors, next]) : undefined,
  };
}
