import {
  hasStarted,
  takesWholeEntity,
  type OperationState,
} from 'backstage-plugin-reconciliation-health-common';
import type { Knex } from 'knex';
import { OperationStore } from './OperationStore';
import type { Heading } from './StoredOperation';

/** Further back than this, a decommission has to be asked for again. */
const MAX_OPERATIONS = 1000;

/** An entity's decommissions and finalizes in every cluster, newest first. */
export async function componentHistory(
  db: Knex,
  entityRef: string,
): Promise<(Heading & { state: OperationState })[]> {
  const heads = await new OperationStore(db).listOf(entityRef, {
    limit: MAX_OPERATIONS,
  });
  return heads
    .filter(
      ({ heading }) => takesWholeEntity(heading.action) && hasStarted(heading),
    )
    .map(({ heading, conclusion }) => ({
      ...heading,
      state: conclusion?.state ?? 'running',
    }));
}
