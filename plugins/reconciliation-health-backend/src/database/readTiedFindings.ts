import type { Knex } from 'knex';
import type { HubTies } from 'reconciliation-health-engine';
import type { FindingRow } from './tables';

export interface TiedFinding extends HubTies {
  cluster: string;
  findingKey: string;
}

/** The open findings of these clusters that take the place of others. */
export async function readTiedFindings(
  db: Knex,
  clusters: readonly string[],
): Promise<TiedFinding[]> {
  const rows = await db<FindingRow>('findings')
    .whereIn('cluster', clusters)
    .whereNull('resolved_at')
    .whereNotNull('hub_ties')
    .select('cluster', 'finding_key', 'hub_ties');
  return rows.map(row => ({
    ...JSON.parse(String(row.hub_ties)),
    cluster: row.cluster,
    findingKey: row.finding_key,
  }));
}
