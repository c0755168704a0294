import type { Knex } from 'knex';
import { emptyReport } from 'reconciliation-health-engine';
import type { ProfiledEntityRow } from '../entities/EntityStore';
import { inBatches } from '../database/inBatches';
import type { StoredReport } from '../database/ScanResult';
import type { ReportRow } from '../database/tables';

export const CATALOG = '';
/** The entry of something that was deleted is kept until its source has had this many more changes. */
export const DELETIONS_KEPT_FOR = 100_000;

interface ChangeRow {
  source: string;
  entity_ref: string;
  sequence: number | string;
}

/** Each gets `undefined` for what has been deleted. */
export interface ChangeListener {
  onEntity(entityRef: string, row?: ProfiledEntityRow): void;
  onReport(entityRef: string, cluster: string, report?: StoredReport): void;
}

/** Follows the changes to entities and reports, whichever replica made them. */
export class ChangeLog {
  private readonly positions = new Map<string, number>();

  /** By source, all that the listener has been given and that still existed. */
  private readonly handed = new Map<string, Set<string>>();

  constructor(private readonly db: Knex) {}

  /** Hands over what has changed since the last call that succeeded. One call at a time. */
  async catchUp(clusters: string[], listener: ChangeListener): Promise<void> {
    const sources = [...clusters, CATALOG];
    const query = this.db<ChangeRow>('entity_changes');
    for (const source of sources) {
      const position = this.positions.get(source) ?? 0;
      query.orWhere(q => q.where({ source }).where('sequence', '>', position));
    }
    const changes = await query;

    for (const source of sources) {
      const own = changes.filter(change => change.source === source);
      if (own.length === 0) continue;
      const last = own.reduce(
        (max, { sequence }) => Math.max(max, Number(sequence)),
        0,
      );
      const handed = this.handed.get(source) ?? new Set();
      this.handed.set(source, handed);
      const mayHaveMissed =
        last - (this.positions.get(source) ?? 0) >= DELETIONS_KEPT_FOR
          ? handed
          : [];
      await inBatches(
        [
          ...new Set([
            ...own.map(change => change.entity_ref),
            ...mayHaveMissed,
          ]),
        ],
        async refs => {
          const present = await (source === CATALOG
            ? this.readEntities(refs, listener)
            : this.readReports(refs, source, listener));
          for (const ref of refs)
            if (present.has(ref)) handed.add(ref);
            else handed.delete(ref);
        },
      );
      this.positions.set(source, last);
    }
  }

  private async readEntities(refs: string[], listener: ChangeListener) {
    const rows = await this.db<ProfiledEntityRow>('entities').whereIn(
      'entity_ref',
      refs,
    );
    const byRef = new Map(rows.map(row => [row.entity_ref, row]));
    for (const ref of refs) listener.onEntity(ref, byRef.get(ref));
    return byRef;
  }

  private async readReports(
    refs: string[],
    cluster: string,
    listener: ChangeListener,
  ) {
    const rows = await this.db<ReportRow>('reports')
      .where({ cluster })
      .whereIn('entity_ref', refs);
    const byRef = new Map(rows.map(row => [row.entity_ref, row]));
    for (const ref of refs) {
      const row = byRef.get(ref);
      listener.onReport(
        ref,
        cluster,
        row && {
          queryHash: row.query_hash,
          report: { ...emptyReport, ...JSON.parse(row.report) },
        },
      );
    }
    return byRef;
  }
}
