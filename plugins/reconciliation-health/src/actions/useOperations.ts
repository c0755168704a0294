import {
  getCompoundEntityRef,
  stringifyEntityRef,
} from '@backstage/catalog-model';
import { useEntity } from '@backstage/plugin-catalog-react';
import type { OperationList } from 'backstage-plugin-reconciliation-health-common';
import { type LiveResult, useLiveQuery } from '../api/useLiveQuery';

export const OPERATIONS_PER_PAGE = 50;

/** The entity's newest operations. */
export function useOperations(): LiveResult<OperationList> {
  const ref = getCompoundEntityRef(useEntity().entity);
  return useLiveQuery(
    `operations:${stringifyEntityRef(ref)}`,
    api => api.listOperations(ref, { limit: OPERATIONS_PER_PAGE }),
    ({ items }) => items.some(({ state }) => state === 'running'),
  );
}
