import { Knex } from 'knex';
import { setImmediate } from 'node:timers/promises';
import { IncidentStore } from '../database/IncidentStore';
import { inBatches } from '../database/inBatches';
import {
  ClaimedIdRow,
  ClusterRow,
  FindingRow,
  OperationRow,
} from '../database/tables';
import { CATALOG, DELETIONS_KEPT_FOR } from '../overview/ChangeLog';
import { hash } from '../util/hash';
import { pruneClusters } from './pruneClusters';
import { pruneOperations } from './pruneOperations';

const ROWS_PER_DELETE = 500;
const ENTITY_GONE = 'zombie.entity-gone';

/** A few at a time, since SQLite's driver blocks for as long as a statement runs. */
async function deleteBefore(
  rows: () => Knex.QueryBuilder,
  column: string,
  cutoff: number,
): Promise<void> {
  for (let isLast = false; !isLast; await setImmediate()) {
    const old = () => rows().where(column, '<', cutoff);
    const [bound]: (number | string)[] = await old()
      .orderBy(column)
      .offset(ROWS_PER_DELETE)
      .limit(1)
      .pluck(column);
    isLast = bound === undefined;
    await old()
      .where(column, '<=', bound ?? cutoff)
      .delete();
  }
}

/** Removes what ended before `cutoff`. Nothing goes that is running, unsent, or open in a cluster that is listed. */
export async function pruneHistory(db: Knex, cutoff: number): Promise<void> {
  await pruneClusters(db, cutoff);
  for (const [table, column] of [
    ['findings', 'resolved_at'],
    ['entity_findings', 'resolved_at'],
    ['silences', 'until'],
    ['maintenance_windows', 'until'],
    ['deliveries', 'happened_at'],
  ])
    await deleteBefore(() => db(table), column, cutoff);
  await new IncidentStore(db).prune(cutoff);
  await pruneOperations(db, cutoff);
  // A running operation would queue its messages again.
  const oldest = await db<OperationRow>('operations')
    .where({ state: 'running' })
    .orderBy('started_at')
    .first('started_at');
  // Nearly all have been sent, so the index on `due_at` must not be what SQLite goes by.
  await deleteBefore(
    () => db('outbox').whereRaw('coalesce(due_at, 0) = 0'),
    'created_at',
    Math.min(cutoff, Number(oldest?.started_at ?? cutoff)),
  );
  await pruneDepartedIds(db, cutoff);
  await pruneChangeLog(db);
}

/** One stays for as long as a workload is reported to have outlived it. */
async function pruneDepartedIds(db: Knex, cutoff: number): Promise<void> {
  const departed = () =>
    db<ClaimedIdRow>('claimed_ids')
      .where({ departed: true })
      .where('missing_since', '<', cutoff);
  const open = new Set(
    await db<FindingRow>('findings')
      .where({ resolved_at: null, code: ENTITY_GONE })
      .pluck('finding_key'),
  );
  const ids = (await departed().pluck('id')).filter(
    id => !open.has(hash(`${ENTITY_GONE}:${id}`)),
  );
  await inBatches(ids, some => departed().whereIn('id', some).delete());
}

async function pruneChangeLog(db: Knex): Promise<void> {
  for (const source of [
    CATALOG,
    ...(await db<ClusterRow>('clusters').pluck('name')),
  ]) {
    const log = () => db('entity_changes').where({ source });
    const [{ last }] = await log().max({ last: 'sequence' });
    const subjects =
      source === CATALOG
        ? db('entities as subject')
        : db('reports as subject').where({ cluster: source });
    await log()
      .where('sequence', '<', Number(last) - DELETIONS_KEPT_FOR)
      .whereNotExists(
        subjects.whereRaw('subject.entity_ref = entity_changes.entity_ref'),
      )
      .delete();
  }
}
