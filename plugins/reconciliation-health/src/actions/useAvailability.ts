import type { ActionAvailability } from 'backstage-plugin-reconciliation-health-common';
import { useLiveQuery } from '../api/useLiveQuery';
import { useActions } from './ActionsContext';

export function useAvailability(): ActionAvailability | undefined {
  const { entity, entityRef } = useActions();
  return useLiveQuery(
    `actions:${entityRef}`,
    async api => entity && api.getActionAvailability(entity),
  ).answer;
}
