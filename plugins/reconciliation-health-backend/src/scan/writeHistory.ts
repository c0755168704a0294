import type { Knex } from 'knex';
import { inBatches } from '../database/inBatches';
import type { StoredScan } from '../database/ScanResult';
import type { StoredSufferer } from '../database/StoredSufferer';
import type { EntityFindingRow, EntityRow } from '../database/tables';
import { hash } from '../util/hash';
import { nextOccurrences, type Occurrence } from './nextOccurrences';

/** Brings the history of the entities whose reports changed up to date. It belongs in the scan's transaction. */
export async function writeHistory(
  tx: Knex.Transaction,
  scan: {
    cluster: string;
    entityRefs: readonly string[];
    /** Those that the scan has changed. */
    sufferers: readonly StoredSufferer[];
    previous: StoredScan;
    next: StoredScan;
    now: number;
  },
): Promise<void> {
  const { cluster, entityRefs, previous, next, now } = scan;
  const sufferers = Map.groupBy(
    [
      ...[...next.sufferers.values()].filter(({ end }) => !end),
      ...scan.sufferers.filter(({ end }) => end),
    ],
    ({ entityRef }) => entityRef,
  );
  await inBatches(entityRefs, async refs => {
    const open = await tx<EntityFindingRow>('entity_findings')
      .where({ cluster, resolved_at: null })
      .whereIn('entity_ref', refs);
    const unchanged = await tx<EntityRow>('entities')
      .whereIn('entity_ref', refs)
      .whereNull('invalid_reason')
      .where('revision', '<=', previous.status.entitiesRevision)
      .pluck('entity_ref');

    const rows = refs.flatMap(ref =>
      nextOccurrences(
        open.filter(row => row.entity_ref === ref).map(toOccurrence),
        {
          report: next.reports.get(ref)?.report,
          isSameSearch: unchanged.includes(ref),
          now,
          lastObservedAt: previous.status.observedAt ?? 0,
          wasOpenInCluster: id => previous.findings.has(id),
          isOpenInCluster: id => next.findings.has(id),
          isContinued: id => next.continued?.has(id) ?? false,
          sufferers: sufferers.get(ref) ?? [],
        },
      ).map(occurrence => toRow(ref, cluster, occurrence)),
    );
    await inBatches(rows, batch =>
      tx<EntityFindingRow>('entity_findings')
        .insert(batch)
        .onConflict(['entity_ref', 'cluster', 'finding_key', 'first_seen_at'])
        .merge(),
    );
  });
}

export function toOccurrence(row: EntityFindingRow): Occurrence {
  return {
    findingId: JSON.parse(row.finding_id),
    code: row.code,
    severity: row.severity,
    summary: JSON.parse(row.summary),
    firstSeenAt: Number(row.first_seen_at),
    lastSeenAt:
      row.last_seen_at === null ? undefined : Number(row.last_seen_at),
    resolvedAt: row.resolved_at === null ? undefined : Number(row.resolved_at),
    incidentId: row.incident_id ?? undefined,
    ending: row.ending ?? undefined,
    veil: row.veil ? JSON.parse(row.veil) : undefined,
    environments: row.environments ? JSON.parse(row.environments) : undefined,
    untracked: Boolean(row.untracked),
    continued: Boolean(row.continued),
    seenWithout: JSON.parse(row.seen_without),
  };
}

function toRow(
  entityRef: string,
  cluster: string,
  occurrence: Occurrence,
): EntityFindingRow {
  return {
    entity_ref: entityRef,
    cluster,
    finding_key: hash(occurrence.findingId),
    first_seen_at: occurrence.firstSeenAt,
    last_seen_at: occurrence.lastSeenAt ?? null,
    resolved_at: occurrence.resolvedAt ?? null,
    incident_id: occurrence.incidentId ?? null,
    ending: occurrence.ending ?? null,
    veil: occurrence.veil ? JSON.stringify(occurrence.veil) : null,
    environments: occurrence.environments
      ? JSON.stringify(occurrence.environments)
      : null,
    untracked: occurrence.untracked,
    continued: occurrence.continued ?? false,
    seen_without: JSON.stringify(occurrence.seenWithout),
    // As JSON, because PostgreSQL refuses a NUL and a cluster's text can hold one.
    finding_id: JSON.stringify(occurrence.findingId),
    summary: JSON.stringify(occurrence.summary),
    code: occurrence.code,
    severity: occurrence.severity,
  };
}
