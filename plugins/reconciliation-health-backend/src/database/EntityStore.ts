import type { Knex } from 'knex';
import { type EntityQuery, hashQuery } from '../entities/EntityQuery';
import { inBatches } from './inBatches';
import type { EntityRow } from './tables';

export interface StoredEntity {
  entityRef: string;
  query: EntityQuery;
  queryHash: string;
}

/**
 * The annotated entities, shared by all replicas and kept while the catalog is down. Each change takes the next
 * revision, so one number on a cluster says which entities it was searched for.
 */
export class EntityStore {
  constructor(private readonly db: Knex) {}

  async revision(): Promise<number> {
    const [{ revision }] = await this.db('entities_revision').select(
      'revision',
    );
    return revision;
  }

  async list(): Promise<StoredEntity[]> {
    const rows = await this.db<EntityRow>('entities');
    return rows.map(row => ({
      entityRef: row.entity_ref,
      query: JSON.parse(row.query),
      queryHash: row.query_hash,
    }));
  }

  /** Returns the revision since which the entity has had this query. */
  async remember(
    entityRef: string,
    query: EntityQuery,
  ): Promise<{ revision: number; isNew: boolean }> {
    const known = await this.db<EntityRow>('entities')
      .where({ entity_ref: entityRef, query_hash: hashQuery(query) })
      .first('revision');
    if (known) return { revision: known.revision, isNew: false };

    return this.db.transaction(async tx => {
      const revision = await nextRevision(tx);
      await tx<EntityRow>('entities')
        .insert(toRow(entityRef, query, revision))
        .onConflict('entity_ref')
        .merge();
      return { revision, isNew: true };
    });
  }

  /** Takes over a listing of the catalog, but for entities remembered since `listedAtRevision`, which are newer. */
  async sync(
    queries: ReadonlyMap<string, EntityQuery>,
    options: { listedAtRevision: number; removeMissing: boolean },
  ): Promise<void> {
    const { listedAtRevision, removeMissing } = options;
    const rows = await this.db<EntityRow>('entities').select(
      'entity_ref',
      'query',
    );
    const known = new Map(rows.map(row => [row.entity_ref, row.query]));
    const changed = [...queries].filter(
      ([ref, query]) => known.get(ref) !== JSON.stringify(query),
    );
    const missing = [...known.keys()].filter(
      ref => removeMissing && !queries.has(ref),
    );
    if (changed.length + missing.length === 0) return;

    await this.db.transaction(async tx => {
      const revision = await nextRevision(tx);
      await inBatches(changed, batch =>
        tx<EntityRow>('entities')
          .insert(batch.map(([ref, query]) => toRow(ref, query, revision)))
          .onConflict('entity_ref')
          .merge()
          .where('entities.revision', '<=', listedAtRevision),
      );
      await inBatches(missing, batch =>
        tx<EntityRow>('entities')
          .whereIn('entity_ref', batch)
          .where('revision', '<=', listedAtRevision)
          .delete(),
      );
    });
  }
}

/** The row stays locked until the commit, so revisions become visible in order. */
export async function nextRevision(tx: Knex.Transaction): Promise<number> {
  const [{ revision }] = await tx('entities_revision')
    .update({ revision: tx.raw('revision + 1') })
    .returning('revision');
  return revision;
}

function toRow(ref: string, query: EntityQuery, revision: number): EntityRow {
  return {
    entity_ref: ref,
    query: JSON.stringify(query),
    query_hash: hashQuery(query),
    revision,
  };
}
