import { useRef } from 'react';
import type { ReconciliationHealthApi } from '../api/reconciliationHealthApiRef';
import { type LiveResult, useLiveQuery } from '../api/useLiveQuery';

export type SteadyResult<T> = LiveResult<T> & {
  /** The answer, if any, is still that of the key before. */
  loading: boolean;
};

/** A live query that keeps its answer while the next key's loads, so that sorting or paging does not take the focus away. */
export function useSteadyQuery<T>(
  key: string,
  load: (api: ReconciliationHealthApi) => Promise<T>,
): SteadyResult<T> {
  const result = useLiveQuery(key, load);
  const shown = useRef<T>();
  const loading = !result.answer && !result.failure;
  if (!loading) shown.current = result.answer;
  return { ...result, answer: shown.current, loading };
}
