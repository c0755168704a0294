import type { Knex } from 'knex';
import { type Standings, standingsKeyOf } from 'reconciliation-health-engine';
import type { RevisionStandingsRow } from './tables';

/** How a workload's revisions have done, as far as scans have seen. */
export async function readStandings(
  db: Knex,
  cluster: string,
  workload: Parameters<typeof standingsKeyOf>[0],
): Promise<Standings | undefined> {
  const row = await db<RevisionStandingsRow>('revision_standings')
    .where({ cluster, workload: standingsKeyOf(workload) })
    .first();
  return row && JSON.parse(row.standings);
}
