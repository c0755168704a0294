import { InputError } from '@backstage/errors';
import type { FindingHistory } from 'backstage-plugin-reconciliation-health-common';
import type { Knex } from 'knex';
import { type MayRead, unveil } from '../access/unveil';
import { lastSeenOf } from '../database/lastSeenOf';
import type { ClusterRow, EntityFindingRow } from '../database/tables';
import { toOccurrence } from '../scan/store/HistoryWriter';
import { Occurrence } from '../scan/store/nextOccurrences';
import { iso } from '../util/iso';

type Row = EntityFindingRow & Pick<ClusterRow, 'observed_at'>;

/** A page of an entity's history, newest first. */
export async function readHistory(
  db: Knex,
  entityRef: string,
  { limit, cursor }: { limit: number; cursor?: string },
  readerOf: (occurrences: Occurrence[]) => Promise<MayRead>,
): Promise<Omit<FindingHistory, 'maySilence'>> {
  const query = db('entity_findings as f')
    .join('clusters', 'clusters.name', 'f.cluster')
    .where({ 'f.entity_ref': entityRef, 'f.continued': false });
  if (cursor) {
    query.whereRaw(
      '(f.first_seen_at, f.finding_key, f.cluster) < (?, ?, ?)',
      readCursor(cursor),
    );
  }
  const rows: Row[] = await query
    .orderByRaw('f.first_seen_at desc, f.finding_key desc, f.cluster desc')
    .limit(limit + 1)
    .select('f.*', 'clusters.observed_at');
  const recurrences = await recurrencesOf(db, rows);
  const mayRead = await readerOf(rows.map(toOccurrence));
  return {
    items: rows.slice(0, limit).map(row => ({
      ...toItem(row, mayRead),
      recurrences: recurrences.get(row) ?? 0,
    })),
    nextCursor: rows.length > limit ? toCursor(rows[limit - 1]) : undefined,
  };
}

/** How often each had been seen before. A finding that flaps fills whole pages, so it is counted once for all its rows. */
async function recurrencesOf(
  db: Knex,
  newestFirst: Row[],
): Promise<Map<Row, number>> {
  const recurrences = new Map<Row, number>();
  for (const alike of Map.groupBy(
    newestFirst.toReversed(),
    row => `${row.finding_key} ${row.cluster}`,
  ).values()) {
    const [{ entity_ref, cluster, finding_key, first_seen_at }] = alike;
    const [{ count }] = await db('entity_findings')
      .where({ entity_ref, cluster, finding_key, continued: false })
      .where('first_seen_at', '<', first_seen_at)
      .count({ count: '*' });
    alike.forEach((row, later) => recurrences.set(row, Number(count) + later));
  }
  return recurrences;
}

function toItem(
  row: Row,
  mayRead: MayRead,
): Omit<FindingHistory['items'][number], 'recurrences'> {
  const occurrence = toOccurrence(row);
  const { firstSeenAt, lastSeenAt, resolvedAt, untracked, incidentId, ending } =
    occurrence;
  const { id, code, summary } = unveil(
    { ...occurrence, id: occurrence.findingId },
    mayRead,
  );

  return {
    id,
    code,
    severity: row.severity,
    summary,
    cluster: row.cluster,
    firstSeenAt: iso(firstSeenAt),
    lastSeenAt: iso(lastSeenOf(occurrence, Number(row.observed_at))),
    resolvedAt: resolvedAt === undefined ? undefined : iso(resolvedAt),
    untracked: untracked || undefined,
    incidentId,
    ending,
    unseen: (lastSeenAt !== undefined && resolvedAt === undefined) || undefined,
  };
}

function toCursor(row: Row): string {
  const position = `${row.first_seen_at} ${row.finding_key} ${row.cluster}`;
  return Buffer.from(position).toString('base64url');
}

function readCursor(cursor: string): [number, string, string] {
  const position = Buffer.from(cursor, 'base64url').toString();
  const match = /^(\d{1,15}) (\w+) ([^\0]+)$/.exec(position);
  if (!match)
    throw new InputError('The cursor is not the nextCursor of a history page');
  return [Number(match[1]), match[2], match[3]];
}
