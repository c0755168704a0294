import type { Knex } from 'knex';
import { type EntityQuery, hashQuery } from './EntityQuery';
import { StoredEntity, toStoredEntity } from './StoredEntity';
import type { EntityProfile } from './readEntityProfile';
import { inBatches } from '../database/inBatches';
import type { EntityRow } from '../database/tables';

export interface ProfiledEntityRow extends EntityRow {
  owner: string | null;
  owners: string;
  system: string | null;
  title: string | null;
  version: string | null;
  traits: string | null;
  invalid_reason: string | null;
  cluster_dependencies: string | null;
  /** SQLite returns a number. */
  missing: boolean | number;
}

/** Of the entities that can be searched for: those whose query is newer than some revision, and how many there are in all. */
export interface EntitiesSince {
  revision: number;
  rows: EntityRow[];
  count: number;
}

/**
 * The annotated entities, shared by all replicas and kept while the catalog is down. Each change of a query takes
 * the next revision, so one number on a cluster says which entities it was searched for.
 */
export class EntityStore {
  constructor(private readonly db: Knex) {}

  async revision(): Promise<number> {
    const [{ revision }] = await this.db('entities_revision').select(
      'revision',
    );
    return revision;
  }

  /** Those that can be searched for. */
  async list(): Promise<StoredEntity[]> {
    return (await this.since(-1)).rows.map(toStoredEntity);
  }

  async since(known: number): Promise<EntitiesSince> {
    // Read first, so that the rows are at least as new as the revision claims.
    const revision = await this.revision();
    const searchable = () => table(this.db).whereNull('invalid_reason');
    const rows = await searchable()
      .where('revision', '>', known)
      .select('entity_ref', 'query', 'query_hash', 'revision');
    const [{ count }] = await searchable().count({ count: '*' });
    return { revision, rows, count: Number(count) };
  }

  /** By entity ref. */
  async ownersOf(
    entityRefs: readonly string[],
  ): Promise<Map<string, string[]>> {
    const owners = new Map<string, string[]>();
    await inBatches([...new Set(entityRefs)], async batch => {
      for (const row of await table(this.db)
        .whereIn('entity_ref', batch)
        .select('entity_ref', 'owners'))
        owners.set(row.entity_ref, JSON.parse(row.owners));
    });
    return owners;
  }

  /** Returns the revision since which the entity has had this query. */
  async remember(
    entityRef: string,
    query: EntityQuery,
    clusterDependencies?: string[],
  ): Promise<{ revision: number; isNew: boolean }> {
    const known = await table(this.db)
      .where({ entity_ref: entityRef, query_hash: hashQuery(query) })
      .where({ missing: false })
      .first('revision');
    if (known) return { revision: known.revision, isNew: false };

    return this.db.transaction(async tx => {
      const revision = await nextRevision(tx);
      await table(tx)
        .insert({
          ...toRow(entityRef, query, revision),
          invalid_reason: null,
          cluster_dependencies: toListColumn(clusterDependencies),
          missing: false,
          version: null,
          traits: null,
        })
        .onConflict('entity_ref')
        .merge();
      return { revision, isNew: true };
    });
  }

  /**
   * Takes over a listing of the catalog, but for entities remembered since `listedAtRevision`, which are newer.
   * An entity that it lacks is removed, or else marked as missing.
   */
  async sync(
    queries: ReadonlyMap<string, EntityQuery>,
    options: {
      profiles?: ReadonlyMap<string, EntityProfile>;
      listedAtRevision: number;
      removeMissing: boolean;
      /** Where the catalog was asked for these entities only. */
      only?: string[];
    },
  ): Promise<void> {
    const { profiles, listedAtRevision, removeMissing, only } = options;
    const rows = await (only
      ? table(this.db).whereIn('entity_ref', only)
      : table(this.db)
    ).select(
      'entity_ref',
      'query',
      'revision',
      'version',
      'missing',
      'cluster_dependencies',
    );
    const known = new Map(rows.map(row => [row.entity_ref, row]));
    const keptRevision = (ref: string, query: EntityQuery) => {
      const row = known.get(ref);
      return row?.query === JSON.stringify(query) ? row.revision : undefined;
    };
    const changed = [...queries].filter(
      ([ref, query]) =>
        keptRevision(ref, query) === undefined ||
        known.get(ref)?.missing ||
        known.get(ref)?.cluster_dependencies !==
          toListColumn(profiles?.get(ref)?.clusterDependencies) ||
        known.get(ref)?.version !== (profiles?.get(ref)?.version ?? null),
    );
    const missing = rows
      .filter(row => !queries.has(row.entity_ref))
      .filter(row => removeMissing || !row.missing)
      .map(row => row.entity_ref);
    if (changed.length + missing.length === 0) return;

    const needsSearch =
      (removeMissing && missing.length > 0) ||
      changed.some(([ref, query]) => keptRevision(ref, query) === undefined);
    await this.db.transaction(async tx => {
      // Even a step of 0 takes the lock, which keeps the log of changes in order.
      const revision = await nextRevision(tx, needsSearch ? 1 : 0);
      await inBatches(changed, batch =>
        table(tx)
          .insert(
            batch.map(([ref, query]) => ({
              ...toRow(ref, query, keptRevision(ref, query) ?? revision),
              ...toProfileColumns(profiles?.get(ref)),
            })),
          )
          .onConflict('entity_ref')
          .merge()
          .where('entities.revision', '<=', listedAtRevision),
      );
      await inBatches(missing, batch => {
        const gone = table(tx)
          .whereIn('entity_ref', batch)
          .where('revision', '<=', listedAtRevision);
        return removeMissing ? gone.delete() : gone.update({ missing: true });
      });
    });
  }
}

/** The row stays locked until the commit, so revisions become visible in order. */
export async function nextRevision(
  tx: Knex.Transaction,
  step = 1,
): Promise<number> {
  const [{ revision }] = await tx('entities_revision')
    .update({ revision: tx.raw('revision + ?', [step]) })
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

function toProfileColumns(profile: EntityProfile | undefined) {
  return {
    owner: profile?.owners[0] ?? null,
    owners: JSON.stringify(profile?.owners ?? []),
    system: profile?.system ?? null,
    title: profile?.title ?? null,
    version: profile?.version ?? null,
    traits: profile?.traits() ?? null,
    invalid_reason: profile?.invalidReason ?? null,
    cluster_dependencies: toListColumn(profile?.clusterDependencies),
    missing: false,
  };
}

function toListColumn(names: string[] | undefined): string | null {
  return names?.length ? JSON.stringify(names) : null;
}

function table(db: Knex) {
  return db<ProfiledEntityRow>('entities');
}
