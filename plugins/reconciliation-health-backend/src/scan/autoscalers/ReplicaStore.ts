import type { Knex } from 'knex';
import {
  type Ref,
  refKey,
  type ReplicaChange,
} from 'reconciliation-health-engine';
import { inBatches } from '../../database/inBatches';
import type { LeasedCluster } from '../../database/LeasedCluster';
import type { ReplicaChangeRow } from '../../database/tables';

export interface StoredChange {
  sequence: number;
  autoscaler: string;
  uid: string;
  change: ReplicaChange;
}

/** One cluster's replica changes, for the holder of its lease. */
export class ReplicaStore {
  constructor(private readonly options: LeasedCluster) {}

  /** Oldest first. */
  async read(): Promise<StoredChange[]> {
    const { db, cluster } = this.options;
    const rows = await db<ReplicaChangeRow>('replica_changes')
      .where({ cluster })
      .orderBy('sequence');
    return rows.map(({ sequence, autoscaler, uid, change }) => ({
      sequence: Number(sequence),
      autoscaler,
      uid,
      change: JSON.parse(change),
    }));
  }

  /** May be repeated after a failure. */
  async write(added: StoredChange[], removed: StoredChange[]): Promise<void> {
    const { cluster, leases, lease } = this.options;
    await leases.fenced(lease, async tx => {
      await inBatches(added, batch =>
        tx<ReplicaChangeRow>('replica_changes')
          .insert(
            batch.map(entry => ({
              ...entry,
              cluster,
              change: JSON.stringify(entry.change),
            })),
          )
          .onConflict(['cluster', 'sequence'])
          .merge(),
      );
      await inBatches(removed, batch =>
        tx<ReplicaChangeRow>('replica_changes')
          .where({ cluster })
          .whereIn(
            'sequence',
            batch.map(({ sequence }) => sequence),
          )
          .delete(),
      );
    });
  }
}

/** Oldest first. An earlier autoscaler of the same name has no part in it. */
export async function readReplicaHistory(
  db: Knex,
  cluster: string,
  autoscaler: Ref,
): Promise<ReplicaChange[]> {
  const rows = await db<ReplicaChangeRow>('replica_changes')
    .where({
      cluster,
      autoscaler: refKey(autoscaler),
      uid: autoscaler.uid ?? '',
    })
    .orderBy('sequence')
    .select('change');
  return rows.map(row => JSON.parse(row.change));
}
