import type { CompoundEntityRef } from '@backstage/catalog-model';
import type { OperationList } from 'backstage-plugin-reconciliation-health-common';
import type { ReconciliationHealthApi } from '../api/reconciliationHealthApiRef';

const OPERATIONS_PER_PAGE = 100;

/** A page of the entity's operations, or without one of the user's own. */
export function listOperations(
  api: ReconciliationHealthApi,
  entity: CompoundEntityRef | undefined,
  cursor?: string,
): Promise<OperationList> {
  const page = { limit: OPERATIONS_PER_PAGE, cursor };
  return entity
    ? api.listOperations(entity, page)
    : api.listOwnOperations(page);
}
