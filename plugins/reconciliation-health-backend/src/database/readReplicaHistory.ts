import type { Knex } from 'knex';
import {
  type Ref,
  refKey,
  type ReplicaChange,
} from 'reconciliation-health-engine';
import { ReplicaChangeRow } from './tables';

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
