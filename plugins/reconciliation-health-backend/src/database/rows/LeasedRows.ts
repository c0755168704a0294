import { Knex } from 'knex';
import { createPacer } from '../../util/createPacer';
import { LeasedCluster } from '../LeasedCluster';
import { inBatches } from '../inBatches';
import { Read, RowStore, Write } from './statements';

/** Carries out a scanner's reads and writes, for the holder of the cluster's lease. */
export class LeasedRows implements RowStore {
  private readonly gathered = new Map<number, Write[]>();

  constructor(private readonly leased: Omit<LeasedCluster, 'cluster'>) {}

  async readRows({
    table,
    where,
    among,
    columns = [],
    page,
  }: Read): Promise<unknown[]> {
    const query = this.leased
      .db(table)
      .where(where)
      .select([...columns]);
    if (among) query.whereIn(among.column, among.values);
    if (page?.after !== undefined) query.where(page.key, '>', page.after);
    if (page) query.orderBy(page.key).limit(page.size);
    return query;
  }

  async writeRows(
    id: number,
    writes: readonly Write[],
    isLast: boolean,
  ): Promise<void> {
    const all = (this.gathered.get(id) ?? []).concat(writes);
    if (!isLast) {
      this.gathered.set(id, all);
      return;
    }
    this.gathered.delete(id);
    const { leases, lease } = this.leased;
    await leases.fenced(lease, tx => applyWrites(tx, all));
  }
}

export async function applyWrites(
  db: Knex,
  writes: readonly Write[],
): Promise<void> {
  const pace = createPacer();
  for (const write of writes) {
    if ('rows' in write) {
      await inBatches(write.rows, batch => {
        const insert = db(write.table)
          .insert(batch)
          .onConflict([...write.key]);
        return write.keepsOld ? insert.ignore() : insert.merge();
      });
    } else {
      await inBatches(write.among.values, values => {
        const rows = db(write.table)
          .where(write.where)
          .whereIn(write.among.column, values);
        return write.set ? rows.update(write.set) : rows.delete();
      });
    }
    await pace();
  }
}
