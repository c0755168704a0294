import {
  type OperationSummary,
  takesWholeEntity,
} from 'backstage-plugin-reconciliation-health-common';
import type { Knex } from 'knex';
import { inBatches } from '../database/inBatches';
import { IncidentStore } from '../database/IncidentStore';
import type { OperationRow } from '../database/tables';

/** Removes what ended before `cutoff`. Nothing that is open, running or unsent goes. */
export async function pruneHistory(db: Knex, cutoff: number): Promise<void> {
  await db('findings').where('resolved_at', '<', cutoff).delete();
  await db('entity_findings').where('resolved_at', '<', cutoff).delete();
  await db('silences').where('until', '<', cutoff).delete();
  await db('maintenance_windows').where('until', '<', cutoff).delete();
  await db('deliveries').where('happened_at', '<', cutoff).delete();
  await new IncidentStore(db).prune(cutoff);

  const operations = () => db<OperationRow>('operations');
  const ended = await operations()
    .whereNot({ state: 'running' })
    .where('started_at', '<', cutoff)
    .select('id', 'heading', 'conclusion');
  const expired = ended.filter(row => {
    const { action }: Pick<OperationSummary, 'action'> = JSON.parse(
      row.heading,
    );
    const { endedAt } = JSON.parse(row.conclusion ?? '{}');
    // Finalizing, however late, needs the inventory that the decommission saved.
    return !takesWholeEntity(action) && Date.parse(endedAt) < cutoff;
  });
  await inBatches(
    expired.map(({ id }) => id),
    ids => operations().whereIn('id', ids).delete(),
  );

  // A running operation would queue its messages again.
  const oldest = await operations()
    .where({ state: 'running' })
    .orderBy('started_at')
    .first('started_at');
  await db('outbox')
    .whereNull('due_at')
    .where(
      'created_at',
      '<',
      Math.min(cutoff, Number(oldest?.started_at ?? cutoff)),
    )
    .delete();
}
