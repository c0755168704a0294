import type { Knex } from 'knex';

export interface ClusterAddress {
  cluster: string;
  source: 'scan' | 'actions' | 'kubernetes' | 'catalog';
  url: string;
}

/** The clusters' URLs are stored, so that all replicas agree on them and a source that fails unlinks no cluster. */
export class AddressStore {
  constructor(private readonly db: Knex) {}

  async list(): Promise<ClusterAddress[]> {
    return this.table().orderBy(['cluster', 'source']);
  }

  async put(address: ClusterAddress): Promise<void> {
    await this.table()
      .insert(address)
      .onConflict(['cluster', 'source'])
      .merge();
  }

  async remove({ cluster, source }: ClusterAddress): Promise<void> {
    await this.table().where({ cluster, source }).delete();
  }

  private table() {
    return this.db<ClusterAddress>('cluster_addresses');
  }
}
