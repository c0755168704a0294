import { useState } from 'react';
import { useOperationHistory } from '../../actions/useOperationHistory';
import { useFindingHistory } from '../../health/useFindingHistory';
import { mergeTimeline } from './mergeTimeline';

const SHOWN_AT_FIRST = 5;
const SHOWN_PER_STEP = 20;

export function useTimeline() {
  const [shown, setShown] = useState(SHOWN_AT_FIRST);
  const [pages, setPages] = useState(1);
  const operations = useOperationHistory();
  const wanted = useFindingHistory(pages);
  // What was loaded stays on show until the longer list is there.
  const [earlier, setEarlier] = useState(wanted.answer);
  const history = wanted.failure?.forbidden
    ? undefined
    : wanted.answer ?? earlier;

  const hasOlderFindings = Boolean(history?.nextCursor);
  const hasOlderOperations = Boolean(operations.loadOlder);
  const entries = mergeTimeline(
    { items: history?.items ?? [], hasMore: hasOlderFindings },
    { items: operations.items, hasMore: hasOlderOperations },
  );

  function showMore() {
    const next = Math.min(shown, entries.length) + SHOWN_PER_STEP;
    setShown(next);
    if (entries.length >= next) return;
    operations.loadOlder?.();
    if (wanted.answer?.nextCursor) {
      setEarlier(wanted.answer);
      setPages(pages + 1);
    } else if (wanted.failure) wanted.refresh();
  }

  const hasMore =
    entries.length > shown || hasOlderFindings || hasOlderOperations;
  return {
    entries: entries.slice(0, shown),
    showMore: hasMore ? showMore : undefined,
    failures: {
      findings: wanted.failure?.forbidden ? undefined : wanted.failure?.message,
      operations: operations.failure,
    },
  };
}
