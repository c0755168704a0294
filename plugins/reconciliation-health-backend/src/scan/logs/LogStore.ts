import type { LogObservation } from 'reconciliation-health-engine';
import { inBatches } from '../../database/inBatches';
import type { LeasedCluster } from '../../database/LeasedCluster';
import type { LogSearchRow } from '../../database/tables';

export interface LogSearch {
  /** The workload's uid and alert text. The result says nothing about any other. */
  subject: string;
  observation: LogObservation;
}

/** By the workload's `refKey`. */
export type LogSearches = ReadonlyMap<string, LogSearch>;

/** One cluster's log matches, kept so that a restart resolves no finding. For the holder of its lease. */
export class LogStore {
  constructor(private readonly options: LeasedCluster) {}

  async read(): Promise<LogSearches> {
    const { db, cluster } = this.options;
    const rows = await db<LogSearchRow>('log_searches').where({ cluster });
    return new Map(rows.map(row => [row.workload, JSON.parse(row.search)]));
  }

  /** Returns whether the two differ. */
  async write(previous: LogSearches, next: LogSearches): Promise<boolean> {
    const { cluster, leases, lease } = this.options;
    const put = [...next]
      .map(([workload, search]) => ({
        cluster,
        workload,
        search: JSON.stringify(search),
      }))
      .filter(row => row.search !== JSON.stringify(previous.get(row.workload)));
    const removed = [...previous.keys()].filter(key => !next.has(key));
    if (put.length + removed.length === 0) return false;

    await leases.fenced(lease, async tx => {
      await inBatches(put, batch =>
        tx<LogSearchRow>('log_searches')
          .insert(batch)
          .onConflict(['cluster', 'workload'])
          .merge(),
      );
      await inBatches(removed, batch =>
        tx<LogSearchRow>('log_searches')
          .where({ cluster })
          .whereIn('workload', batch)
          .delete(),
      );
    });
    return true;
  }
}
