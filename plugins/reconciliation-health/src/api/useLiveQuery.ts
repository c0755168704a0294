import { useApi, useApiHolder } from '@backstage/core-plugin-api';
import { useSyncExternalStore } from 'react';
import { LiveQuery, type QueryState } from './LiveQuery';
import {
  type ReconciliationHealthApi,
  reconciliationHealthApiRef,
} from './reconciliationHealthApiRef';
import { signalApiRef } from './signalApiRef';

export type LiveResult<T> = QueryState<T> & { refresh(): void };

const queriesByApi = new WeakMap<object, Map<string, LiveQuery<unknown>>>();

/** Components that give the same key share one query, so the key must say all that `load` depends on. */
export function useLiveQuery<T>(
  key: string,
  load: (api: ReconciliationHealthApi) => Promise<T>,
  isMoving?: (answer: T) => boolean,
): LiveResult<T> {
  const api = useApi(reconciliationHealthApiRef);
  const signals = useApiHolder().get(signalApiRef);

  const queries = queriesByApi.get(api) ?? new Map();
  queriesByApi.set(api, queries);
  const query: LiveQuery<T> =
    queries.get(key) ?? new LiveQuery(() => load(api), signals, isMoving);
  queries.set(key, query);

  const state = useSyncExternalStore(query.subscribe, query.getState);
  return { ...state, refresh: query.refresh };
}
