import type { Knex } from 'knex';
import type { RetainedData } from 'reconciliation-health-engine';
import { hash } from '../util/hash';
import type { RetainedDataOwnerRow, RetainedDataRow } from './tables';

export interface StoredRetainedData extends RetainedData {
  /** Its kind cannot be read now, so this is its last known state. */
  unread?: boolean;
}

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

  private table() {
    return this.db<RetainedDataRow>('retained_data');
  }

  private owners() {
    return this.db<RetainedDataOwnerRow>('retained_data_owners');
  }
}
