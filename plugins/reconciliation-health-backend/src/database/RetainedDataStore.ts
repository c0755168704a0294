import type { Knex } from 'knex';
import type { RetainedData } from 'reconciliation-health-engine';
import { hash } from '../util/hash';
import { inBatches } from './inBatches';
import type { RetainedDataOwnerRow, RetainedDataRow } from './tables';

export interface StoredRetainedData extends RetainedData {
  /** Its kind cannot be read now, so this is its last known state. */
  unread?: boolean;
}

/** `write` belongs in a fenced transaction. */
export class RetainedDataStore {
  constructor(private readonly db: Knex) {}

  async inCluster(cluster: string): Promise<StoredRetainedData[]> {
    const rows = await this.table().where({ cluster }).select('data');
    return rows.map(row => JSON.parse(row.data));
  }

  /** In an order that stays the same between pages. Without `owners`, everyone's. */
  async list(query: {
    clusters: string[];
    owners?: string[];
    entityRef?: string;
    after?: string;
    limit: number;
  }): Promise<{ id: string; cluster: string; data: StoredRetainedData }[]> {
    const { clusters, owners, entityRef, after, limit } = query;
    const select = this.table().whereIn('cluster', clusters);
    if (owners)
      select.whereIn(
        'id',
        this.owners().whereIn('owner_key', owners.map(hash)).select('data_id'),
      );
    if (entityRef) select.where({ entity_ref: entityRef });
    if (after) select.where('id', '>', after);
    const rows = await select.orderBy('id').limit(limit);
    return rows.map(({ id, cluster, data }) => ({
      id,
      cluster,
      data: JSON.parse(data),
    }));
  }

  /** Both lists go by `refKey`. */
  async write(
    cluster: string,
    {
      put,
      removed,
    }: { put: [string, StoredRetainedData][]; removed: string[] },
  ): Promise<void> {
    const idOf = (key: string) => hash(JSON.stringify([cluster, key]));
    await inBatches(
      [...removed, ...put.map(([key]) => key)].map(idOf),
      async ids => {
        await this.owners().whereIn('data_id', ids).delete();
        await this.table().whereIn('id', ids).delete();
      },
    );
    await inBatches(put, batch =>
      this.table().insert(
        batch.map(([key, data]) => ({
          id: idOf(key),
          cluster,
          entity_ref: indexableRef(data.entityRef),
          data: JSON.stringify(data),
        })),
      ),
    );
    const owners = put.flatMap(([key, data]) =>
      [...new Set(data.owners)].map(owner => ({
        data_id: idOf(key),
        owner_key: hash(owner),
      })),
    );
    await inBatches(owners, batch => this.owners().insert(batch));
  }

  private table() {
    return this.db<RetainedDataRow>('retained_data');
  }

  private owners() {
    return this.db<RetainedDataOwnerRow>('retained_data_owners');
  }
}

/** The ref comes from an annotation, and one that PostgreSQL refuses would keep the whole scan from being stored. */
function indexableRef(ref = ''): string | null {
  return /^[!-~]{1,800}$/.test(ref) ? ref.toLowerCase() : null;
}
