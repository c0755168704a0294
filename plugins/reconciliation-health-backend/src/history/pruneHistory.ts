import {
  OperationSummary,
  takesWholeEntity,
} from 'backstage-plugin-reconciliation-health-common';
import { Knex } from 'knex';
import { setImmediate } from 'node:timers/promises';
import { IncidentStore } from '../database/IncidentStore';
import { inBatches } from '../database/inBatches';
import {
  ClaimedIdRow,
  ClusterRow,
  FindingRow,
  OperationRow,
  SuffererRow,
} from '../database/tables';
import { CATALOG, DELETIONS_KEPT_FOR } from '../overview/ChangeLog';
import { hash } from '../util/hash';

const ROWS_PER_DELETE = 500;
const ENTITY_GONE = 'zombie.entity-gone';

/** The tables that hold only what scans of one cluster have stored, by the column that names it. */
const clusterTables = {
  entity_findings: 'cluster',
  findings: 'cluster',
  log_searches: 'cluster',
  object_trees: 'cluster',
  replica_changes: 'cluster',
  reports: 'cluster',
  revision_standings: 'cluster',
  hub_listings: 'hub',
  shared_objects: 'hub',
};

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

/** An unlisted cluster may come back, but is not waited for for ever. Its retained data stays. */
async function pruneClusters(db: Knex, cutoff: number): Promise<void> {
  const gone = () =>
    db<ClusterRow>('clusters')
      .where({ active: false })
      .where('observed_at', '<', cutoff);
  for (const name of await gone().pluck('name'))
    await db.transaction(async tx => {
      if (
        !(await gone()
          .transacting(tx)
          .where({ name })
          .update({ observed_at: null, entities_revision: 0 }))
      )
        return;
      for (const [table, column] of Object.entries(clusterTables))
        await tx(table).where(column, name).delete();
      const ids = await tx<SuffererRow>('sufferers')
        .where({ cluster: name, ended_at: null })
        .pluck('incident_id');
      await tx('sufferers').where({ cluster: name, ended_at: null }).delete();
      await inBatches(ids, some =>
        tx('incidents')
          .whereIn('id', some)
          .whereNotExists(
            tx('sufferers').whereRaw('sufferers.incident_id = incidents.id'),
          )
          .delete(),
      );
    });
}

/** Finalizing, however late, needs the inventory that the decommission saved. After that, the entity's page and its retained data still tell of both. */
async function mayBeNeeded(
  db: Knex,
  row: Pick<OperationRow, 'entity_ref' | 'heading'>,
): Promise<boolean> {
  const { action, cluster }: OperationSummary = JSON.parse(row.heading);
  if (!takesWholeEntity(action)) return false;
  const { entity_ref } = row;
  for (const table of ['entities', 'retained_data'])
    if (await db(table).where({ entity_ref }).first('entity_ref')) return true;
  const newestFirst = await db<OperationRow>('operations')
    .where({ entity_ref })
    .orderBy('started_at', 'desc')
    .select('heading', 'state');
  const last = newestFirst
    .map(
      ({ heading, state }): OperationSummary => ({
        ...JSON.parse(heading),
        state,
      }),
    )
    .find(one => one.cluster === cluster && takesWholeEntity(one.action));
  return !(
    last?.action === 'finalize' &&
    last.state === 'succeeded' &&
    !last.part
  );
}

async function pruneOperations(db: Knex, cutoff: number): Promise<void> {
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
