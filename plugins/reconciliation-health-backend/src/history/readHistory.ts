import { InputError } from '@backstage/errors';
import type { FindingHistory } from 'backstage-plugin-reconciliation-health-common';
import type { Knex } from 'knex';
import { type MayRead, unveil } from '../access/unveil';
import type { ClusterRow, EntityFindingRow } from '../database/tables';
import type { Occurrence } from '../scan/nextOccurrences';
import { toOccurrence } from '../scan/writeHistory';
import { iso } from '../util/iso';

type Row = EntityFindingRow &
  Pick<ClusterRow, 'observed_at'> & { recurrences: number | string };

/** A page of an entity's history, newest first. */
export async function readHistory(
  db: Knex,
  entityRef: string,
  { limit, cursor }: { limit: number; cursor?: string },
  readerOf: (occurrences: Occurrence[]) => Promise<MayRead>,
): Promise<Omit<FindingHistory, 'maySilence'>> {
  const earlier = db('entity_findings as earlier')
    .count()
    .whereRaw(
      `(earlier.entity_ref, earlier.cluster, earlier.finding_key) = (f.entity_ref, f.cluster, f.finding_key)
       and earlier.first_seen_at < f.first_seen_at and not earlier.continued`,
    );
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
    .select('f.*', 'clusters.observed_at', earlier.as('recurrences'));

  const mayRead = await readerOf(rows.map(toOccurrence));
  return {
    items: rows.slice(0, limit).map(row => toItem(row, mayRead)),
    nextCursor: rows.length > limit ? toCursor(rows[limit - 1]) : undefined,
  };
}

function toItem(row: Row, mayRead: MayRead): FindingHistory['items'][number] {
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
    lastSeenAt: iso(
      lastSeenAt ?? Math.max(firstSeenAt, Number(row.observed_at)),
    ),
    resolvedAt: resolvedAt === undefined ? undefined : iso(resolvedAt),
    untracked: untracked || undefined,
    incidentId,
    ending,
    unseen: (lastSeenAt !== undefined && resolvedAt === undefined) || undefined,
    recurrences: Number(row.recurrences),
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
