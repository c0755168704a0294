import type { Knex } from 'knex';

/** In the clusters that are listed. */
export async function countOpenFindings(
  db: Knex,
): Promise<{ code: string; severity: string; count: number }[]> {
  const rows: { code: string; severity: string; count: string | number }[] =
    await db('findings')
      .join('clusters', 'clusters.name', 'findings.cluster')
      .where({ active: true, resolved_at: null })
      .groupBy('code', 'severity')
      .select('code', 'severity')
      .count({ count: '*' });
  return rows.map(row => ({ ...row, count: Number(row.count) }));
}
