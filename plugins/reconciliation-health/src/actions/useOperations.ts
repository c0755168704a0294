import type { OperationList } from 'backstage-plugin-reconciliation-health-common';
import { type LiveResult, useLiveQuery } from '../api/useLiveQuery';
import { useActions } from './ActionsContext';
import { operationsReader } from './operationsReader';

/** The operations of the page's entity, or on a page without one the user's own. */
export function useOperations(): LiveResult<OperationList> {
  const { entity, entityRef = 'own' } = useActions();
  return useLiveQuery(
    `operations:${entityRef}`,
    operationsReader(entity),
    ({ items }) => items.some(({ state }) => state === 'running'),
  );
}
