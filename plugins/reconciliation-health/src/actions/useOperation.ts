import type { Operation } from 'backstage-plugin-reconciliation-health-common';
import { type LiveResult, useLiveQuery } from '../api/useLiveQuery';

export function useOperation(id: string): LiveResult<Operation> {
  return useLiveQuery(
    `operation:${id}`,
    api => api.getOperation(id),
    ({ state }) => state === 'running',
  );
}
