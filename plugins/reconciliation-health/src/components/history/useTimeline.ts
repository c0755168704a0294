import { useRef, useState } from 'react';
import { useOperationHistory } from '../../actions/useOperationHistory';
import type { QueryState } from '../../api/LiveQuery';
import { useChanges } from '../../health/useChanges';
import { useFindingHistory } from '../../health/useFindingHistory';
import { mergeTimeline } from './mergeTimeline';

const SHOWN_AT_FIRST = 5;
const SHOWN_PER_STEP = 20;

export function useTimeline() {
  const [shown, setShown] = useState(SHOWN_AT_FIRST);
  const [pages, setPages] = useState(1);
  const operations = useOperationHistory();
  const wanted = useFindingHistory(pages);
  const history = useLastAnswer(wanted);
  const wantedChanges = useChanges(pages);
  const changes = useLastAnswer(wantedChanges);
  const hasOlderChanges = Boolean(changes?.nextCursor);
  const hasOlderFindings = Boolean(history?.nextCursor);
  const hasOlderOperations = Boolean(operations.loadOlder);
  const entries = mergeTimeline(
    { items: history?.items ?? [], hasMore: hasOlderFindings },
    { items: operations.items, hasMore: hasOlderOperations },
    { items: changes?.items ?? [], hasMore: hasOlderChanges },
  );

  function showMore() {
    const next = Math.min(shown, entries.length) + SHOWN_PER_STEP;
    setShown(next);
    if (entries.length >= next) return;
    operations.loadOlder?.();
    const lists = [wanted, wantedChanges];
    if (lists.some(({ failure }) => failure))
      lists.forEach(({ refresh }) => refresh());
    else if (lists.some(({ answer }) => answer?.nextCursor))
      setPages(pages + 1);
  }

  const hasMore =
    entries.length > shown ||
    hasOlderFindings ||
    hasOlderOperations ||
    hasOlderChanges;
  return {
    entries: entries.slice(0, shown),
    showMore: hasMore ? showMore : undefined,
    failures: {
      findings: troubleOf(wanted),
      changes: troubleOf(wantedChanges),
      operations: operations.failure,
    },
  };
}

/** What was loaded stays on show until the longer list is there. */
function useLastAnswer<T>({ answer, failure }: QueryState<T>): T | undefined {
  const last = useRef(answer);
  last.current = failure?.forbidden ? undefined : answer ?? last.current;
  return last.current;
}

function troubleOf({ failure }: QueryState<unknown>): string | undefined {
  return failure?.forbidden ? undefined : failure?.message;
}
