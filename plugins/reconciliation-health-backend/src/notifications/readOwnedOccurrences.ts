import type { Knex } from 'knex';
import type { Occurrence } from '../scan/nextOccurrences';
import type { OwnersCause } from './NoticeStore';
import type { EntityFindingRow } from '../database/tables';
import { toOccurrence } from '../scan/writeHistory';

export interface OwnedOccurrence extends Occurrence {
  entityRef: string;
  owners: string[];
  cluster: string;
  findingKey: string;
}

export async function readOpenOccurrences(
  db: Knex,
): Promise<OwnedOccurrence[]> {
  return read(withOwners(db).whereNull('f.resolved_at'));
}

/** For each of these entities that has had the cause, the last time that it did. */
export async function readLastOccurrences(
  db: Knex,
  { cluster, findingKey }: OwnersCause,
  entityRefs: readonly string[],
): Promise<OwnedOccurrence[]> {
  const oldestFirst = await read(
    withOwners(db)
      .where({ 'f.cluster': cluster, 'f.finding_key': findingKey })
      .whereIn('f.entity_ref', entityRefs)
      .orderBy('f.first_seen_at'),
  );
  return [...new Map(oldestFirst.map(one => [one.entityRef, one])).values()];
}

function withOwners(db: Knex) {
  return db('entity_findings as f').join(
    'entities',
    'entities.entity_ref',
    'f.entity_ref',
  );
}

async function read(query: Knex.QueryBuilder): Promise<OwnedOccurrence[]> {
  const rows: (EntityFindingRow & { owners: string })[] = await query.select(
    'f.*',
    'entities.owners',
  );
  return rows.map(row => ({
    ...toOccurrence(row),
    entityRef: row.entity_ref,
    owners: JSON.parse(row.owners),
    cluster: row.cluster,
    findingKey: row.finding_key,
  }));
}
