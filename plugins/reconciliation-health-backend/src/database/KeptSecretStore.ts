import { Knex } from 'knex';
import { KeptSecretRow } from './tables';

/** A volume or a data record. It goes by UID, since a later one can have the same name. */
export interface DataKey {
  cluster: string;
  uid: string;
}

export interface KeptSecret {
  name: string;
  /** The one that made the copy. Its id is part of the key. */
  operationId: string;
  owners: string[];
  isHook: boolean;
  sealed: string;
}

/** Copies of Secrets, by the data that they are kept with. It never sees a value in the clear. */
export class KeptSecretStore {
  constructor(private readonly db: Knex) {}

  /** Newest first. A name has several where it had other values each time that it was removed. */
  async keptWith(data: DataKey): Promise<KeptSecret[]> {
    const rows = await this.of(data).orderBy('kept_at', 'desc');
    return rows.map(row => ({
      name: row.name,
      operationId: row.operation_id,
      owners: JSON.parse(row.owners),
      isHook: Boolean(row.is_hook),

      sealed: row.sealed,
    }));
  }

  /** Without the copies, for a list. */
  async namesFor(
    uids: readonly string[],
  ): Promise<
    Pick<KeptSecretRow, 'cluster' | 'data_uid' | 'name' | 'is_restored'>[]
  > {
    return this.table()
      .whereIn('data_uid', uids)
      .orderBy('name')
      .select('cluster', 'data_uid', 'name', 'is_restored');
  }

  async keep({ cluster, uid }: DataKey, secret: KeptSecret): Promise<void> {
    await this.table()
      .insert({
        cluster,
        data_uid: uid,
        name: secret.name,
        operation_id: secret.operationId,
        kept_at: Date.now(),
        is_hook: secret.isHook,
        is_restored: false,
        owners: JSON.stringify(secret.owners),
        sealed: secret.sealed,
      })
      .onConflict(['data_uid', 'cluster', 'name', 'operation_id'])
      .merge();
  }

  /** The copy stays, since the namespace that has the Secret now may go again. */
  async noteRestored(
    data: DataKey,
    { name, operationId }: Pick<KeptSecret, 'name' | 'operationId'>,
  ): Promise<void> {
    await this.of(data)
      .where({ name, operation_id: operationId })
      .update({ is_restored: true });
  }

  /** Without `only`, all that is kept with the data. */
  async drop(
    data: DataKey,
    only?: Pick<KeptSecret, 'name' | 'operationId'>,
  ): Promise<void> {
    await this.of(data)
      .where(only ? { name: only.name, operation_id: only.operationId } : {})
      .delete();
  }

  private of({ cluster, uid }: DataKey) {
    return this.table().where({ cluster, data_uid: uid });
  }

  private table() {
    return this.db<KeptSecretRow>('kept_secrets');
  }
}
