import type { Knex } from 'knex';
import { emptyReport } from 'reconciliation-health-engine';
import type { EntityReport } from '../database/ScanResult';
import type { ReportRow } from '../database/tables';

/** An entity's reports by cluster, leaving out those that answer an earlier query. */
export async function readReports(
  db: Knex,
  entityRef: string,
  queryHash: string,
): Promise<Map<string, EntityReport>> {
  const rows = await db<ReportRow>('reports')
    .where({ entity_ref: entityRef, query_hash: queryHash })
    .select('cluster', 'report');
  // A report that an earlier version stored may lack a part.
  return new Map(
    rows.map(row => [
      row.cluster,
      { ...emptyReport, ...JSON.parse(row.report) },
    ]),
  );
}
