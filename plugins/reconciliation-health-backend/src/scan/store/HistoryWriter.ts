import { ScanResult } from '../../database/ScanResult';
import { Rows } from '../../database/rows/Rows';
import { Write } from '../../database/rows/statements';
import { EntityFindingRow } from '../../database/tables';
import { hash } from '../../util/hash';
import { ScanChanges } from './ScanChanges';
import {
  EntityScan,
  nextOccurrences,
  type Occurrence,
} from './nextOccurrences';

const table = 'entity_findings';

/** Keeps one cluster's part of the entities' history, which only the holder of its lease adds to. */
export class HistoryWriter {
  static async load(rows: Rows, cluster: string): Promise<HistoryWriter> {
    const open = await rows.all<EntityFindingRow>(
      { table, where: { cluster, resolved_at: null }, columns: ['entity_ref'] },
      'entity_ref',
    );
    return new HistoryWriter(
      rows,
      cluster,
      new Set(open.map(row => row.entity_ref)),
    );
  }

  /** @param mayHaveOpen - The history of any other entity need not be read. */
  private constructor(
    private readonly rows: Rows,
    private readonly cluster: string,
    private readonly mayHaveOpen: Set<string>,
  ) {}

  /** Brings the history of the entities whose reports or sufferers have changed up to date. */
  async writeFor(
    scan: Pick<ScanChanges, 'sufferers' | 'facts'> &
      Pick<EntityScan, 'now' | 'lastObservedAt' | 'wasOpenInCluster'> & {
        entityRefs: readonly string[];
        next: Pick<ScanResult, 'findings' | 'reports'>;
      },
  ): Promise<Write> {
    const { cluster, mayHaveOpen } = this;
    const { entityRefs, facts, next } = scan;
    const ended = Map.groupBy(
      scan.sufferers.filter(({ end }) => end),
      ({ entityRef }) => entityRef,
    );
    const open = Map.groupBy(
      await this.rows.among<EntityFindingRow>(
        { table, where: { cluster, resolved_at: null } },
        'entity_ref',
        entityRefs.filter(ref => mayHaveOpen.has(ref)),
      ),
      row => row.entity_ref,
    );
    const rows = entityRefs.flatMap(ref =>
      nextOccurrences(open.get(ref)?.map(toOccurrence) ?? [], {
        ...scan,
        report: next.reports.get(ref)?.report,
        isSameSearch: facts.isSameSearch(ref),
        isOpenInCluster: id => next.findings.has(id),
        isContinued: facts.isContinued,
        sufferers: [...facts.openSufferersOf(ref), ...(ended.get(ref) ?? [])],
      }).map(occurrence => toRow(ref, cluster, occurrence)),
    );
    for (const ref of entityRefs) if (!open.has(ref)) mayHaveOpen.delete(ref);
    for (const row of rows) mayHaveOpen.add(row.entity_ref);
    return {
      table,
      key: ['entity_ref', 'cluster', 'finding_key', 'first_seen_at'],
      rows,
    };
  }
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
