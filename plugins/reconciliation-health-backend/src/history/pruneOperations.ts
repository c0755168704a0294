import {
  clustersOf,
  decommissionsIn,
  type OperationSummary,
  takesWholeEntity,
} from 'backstage-plugin-reconciliation-health-common';
import type { Knex } from 'knex';
import { inBatches } from '../database/inBatches';
import type { OperationRow } from '../database/tables';
import { componentHistory } from '../operations/store/componentHistory';

/** Finalizing, however late, needs the inventory that the decommission saved. After that, the entity's page and its retained data still tell of both. */
async function mayBeNeeded(
  db: Knex,
  row: Pick<OperationRow, 'entity_ref' | 'heading'>,
): Promise<boolean> {
  const { action }: OperationSummary = JSON.parse(row.heading);
  if (!takesWholeEntity(action)) return false;
  const { entity_ref } = row;
  for (const table of ['entities', 'retained_data'])
    if (await db(table).where({ entity_ref }).first('entity_ref')) return true;
  // One cluster's finalize can count towards another's decommission, so they stay or go together.
  const history = await componentHistory(db, entity_ref);
  return [...new Set(history.flatMap(clustersOf))].some(cluster => {
    const inForce = decommissionsIn(history, cluster).at(0);
    return inForce && !inForce.finalize;
  });
}

export async function pruneOperations(db: Knex, cutoff: number): Promise<void> {
  const operations = () => db<OperationRow>('operations');
  const ids = await operations()
    .whereNot({ state: 'running' })
    .where('started_at', '<', cutoff)
    // A decommission goes before the finalize that frees it.
    .orderBy('started_at')
    .pluck('id');
  await inBatches(ids, async some => {
    const rows = await operations()
      .whereIn('id', some)
      .select('id', 'entity_ref', 'heading', 'conclusion');
    const expired: typeof rows = [];
    for (const row of rows) {
      const { endedAt } = JSON.parse(row.conclusion ?? '{}');
      if (Date.parse(endedAt) < cutoff && !(await mayBeNeeded(db, row)))
        expired.push(row);
    }
    await operations()
      .whereIn(
        'id',
        expired.map(({ id }) => id),
      )
      .delete();
  });
}
