import type { ListedSilence } from 'backstage-plugin-reconciliation-health-common';
import type { Knex } from 'knex';
import { type MayRead, unveil } from '../access/unveil';
import type { SilencedFinding } from '../database/SilenceStore';
import type { EntityFindingRow } from '../database/tables';
import { toOccurrence } from '../scan/store/HistoryWriter';

/** As the history last had it. */
export async function readSilencedFinding(
  db: Knex,
  { entityRef, cluster, findingKey }: SilencedFinding,
  mayRead: MayRead,
): Promise<ListedSilence['finding']> {
  const row = await db<EntityFindingRow>('entity_findings')
    .where({ entity_ref: entityRef, cluster, finding_key: findingKey })
    .orderBy('first_seen_at', 'desc')
    .first();
  if (!row) return { open: false };
  const { code, summary, lastSeenAt } = unveil(toOccurrence(row), mayRead);
  return { code, summary, open: lastSeenAt === undefined };
}
