import type { Knex } from 'knex';
import { emptyReport } from 'reconciliation-health-engine';
import type { ProfiledEntityRow } from '../entities/EntityStore';
import { inBatches } from '../database/inBatches';
import type { StoredReport } from '../database/ScanResult';
import type { ReportRow } from '../database/tables';

const CATALOG = '';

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
      await inBatches(
        own.map(change => change.entity_ref),
        refs =>
          source === CATALOG
            ? this.readEntities(refs, listener)
            : this.readReports(refs, source, listener),
      );
      this.positions.set(
        source,
        own.reduce((last, { sequence }) => Math.max(last, Number(sequence)), 0),
      );
    }
  }

  private async readEntities(refs: string[], listener: ChangeListener) {
    const rows = await this.db<ProfiledEntityRow>('entities').whereIn(
      'entity_ref',
      refs,
    );
    const byRef = new Map(rows.map(row => [row.entity_ref, row]));
    for (const ref of refs) listener.onEntity(ref, byRef.get(ref));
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
  }
}
