import type { CompoundEntityRef } from '@backstage/catalog-model';
import type {
  OperationList,
  OperationSummary,
} from 'backstage-plugin-reconciliation-health-common';
import { isOpen } from 'backstage-plugin-reconciliation-health-common';
import type { ReconciliationHealthApi } from '../api/reconciliationHealthApiRef';
import { listOperations } from './listOperations';

/** As far back as the backend looks for a decommission. */
const MAX_OPERATIONS = 1000;

/**
 * Reads all operations, since one that still runs or the last decommission can be on any page. One that has ended
 * never changes, so a later read stops where only such are left.
 */
export function operationsReader(entity: CompoundEntityRef | undefined) {
  let known: OperationList = { items: [] };

  async function read(api: ReconciliationHealthApi): Promise<OperationList> {
    const items: OperationSummary[] = [];
    let nextCursor: string | undefined;
    do {
      const page = await listOperations(api, entity, nextCursor);
      items.push(...page.items);
      nextCursor = page.nextCursor;
      const last = known.items.findIndex(({ id }) => id === items.at(-1)?.id);
      const rest = known.items.slice(last + 1);
      if (nextCursor && last >= 0 && !rest.some(isOpen))
        return { items: [...items, ...rest], nextCursor: known.nextCursor };
    } while (nextCursor && items.length < MAX_OPERATIONS);
    return { items, nextCursor };
  }

  return async (api: ReconciliationHealthApi) => {
    known = await read(api);
    return known;
  };
}
