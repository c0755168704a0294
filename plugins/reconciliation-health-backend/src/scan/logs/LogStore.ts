import type { LogObservation } from 'reconciliation-health-engine';
import { Rows } from '../../database/rows/Rows';
import { removal } from '../../database/rows/statements';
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
  constructor(private readonly rows: Rows, private readonly cluster: string) {}

  async read(): Promise<LogSearches> {
    const rows = await this.rows.all<LogSearchRow>(
      { table: 'log_searches', where: { cluster: this.cluster } },
      'workload',
    );
    return new Map(rows.map(row => [row.workload, JSON.parse(row.search)]));
  }

  /** Returns whether the two differ. */
  async write(previous: LogSearches, next: LogSearches): Promise<boolean> {
    const { cluster } = this;
    const put = [...next]
      .map(([workload, search]) => ({
        cluster,
        workload,
        search: JSON.stringify(search),
      }))
      .filter(row => row.search !== JSON.stringify(previous.get(row.workload)));
    const removed = [...previous.keys()].filter(key => !next.has(key));
    await this.rows.write([
      { table: 'log_searches', rows: put, key: ['cluster', 'workload'] },
      removal('log_searches', { cluster }, 'workload', removed),
    ]);
    return put.length + removed.length > 0;
  }
}
