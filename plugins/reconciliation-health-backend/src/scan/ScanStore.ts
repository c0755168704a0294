import type { Knex } from 'knex';
import { refKey } from 'reconciliation-health-engine';
import { type ClusterStatus, toStoredCluster } from '../database/ClusterStore';
import { inBatches } from '../database/inBatches';
import { IncidentStore } from '../database/IncidentStore';
import type { LeasedCluster } from '../database/LeasedCluster';
import { RetainedDataStore } from '../database/RetainedDataStore';
import type {
  OpenFinding,
  StoredReport,
  StoredScan,
} from '../database/ScanResult';
import type { ClusterRow, FindingRow, ReportRow } from '../database/tables';
import { createPacer } from '../util/createPacer';
import { hash } from '../util/hash';
import { FLAP_MEMORY_MS } from './incidents/settlingOf';
import { writeHistory } from './writeHistory';

/** One cluster's results, for the holder of its lease. Writes only what differs from the stored ones. */
export class ScanStore {
  private stored?: StoredScan;

  constructor(private readonly options: LeasedCluster) {}

  async read(): Promise<StoredScan> {
    this.stored ??= await this.load();
    return this.stored;
  }

  /** Returns whether anything changed other than the time of the observation. */
  async write(next: StoredScan, now: number): Promise<boolean> {
    const { cluster, leases, lease } = this.options;
    const previous = await this.read();
    const findings = await diff(previous.findings, next.findings);
    const reports = await diff(previous.reports, next.reports);
    const retained = await diff(previous.retained, next.retained);
    const sufferers = (await diff(previous.sufferers, next.sufferers)).put.map(
      ([, one]) => one,
    );
    const { observedAt: observedBefore, ...before } = toRow(previous.status);
    const { observedAt, ...status } = toRow(next.status);
    const changed =
      findings.any ||
      reports.any ||
      retained.any ||
      sufferers.length > 0 ||
      JSON.stringify(before) !== JSON.stringify(status);
    if (!changed && observedAt === observedBefore) return false;

    // After a failed commit, nobody knows which of the two the database holds.
    this.stored = undefined;
    await leases.fenced(lease, async tx => {
      await writeFindings(tx, cluster, findings, now);
      await writeReports(tx, cluster, reports, now);
      await new IncidentStore(tx).write(sufferers);
      const entityRefs = [
        ...new Set([
          ...reports.removed,
          ...reports.put.map(([ref]) => ref),
          ...sufferers.map(({ entityRef }) => entityRef),
        ]),
      ];
      await writeHistory(tx, {
        cluster,
        entityRefs,
        sufferers,
        previous,
        next,
        now,
      });
      await new RetainedDataStore(tx).write(cluster, retained);
      if (observedBefore === null && observedAt !== null)
        await tx('first_scans').insert({ cluster, scanned_at: now });
      await tx<ClusterRow>('clusters')
        .where({ name: cluster })
        .update({ ...status, observed_at: observedAt });
    });
    this.stored = next;
    return changed;
  }

  private async load(): Promise<StoredScan> {
    const { db, cluster } = this.options;
    const pace = createPacer();
    const [row] = await db<ClusterRow>('clusters').where({ name: cluster });

    const findings = new Map<string, OpenFinding>();
    const open = { cluster, resolved_at: null };
    for (const stored of await db<FindingRow>('findings').where(open)) {
      const finding = JSON.parse(stored.finding);
      const firstSeenAt = Number(stored.first_seen_at);
      const ties = stored.hub_ties ? JSON.parse(stored.hub_ties) : undefined;
      findings.set(finding.id, { finding, firstSeenAt, ties });
      await pace();
    }

    const reports = new Map<string, StoredReport>();
    for (const stored of await db<ReportRow>('reports').where({ cluster })) {
      reports.set(stored.entity_ref, {
        queryHash: stored.query_hash,
        report: JSON.parse(stored.report),
      });
      await pace();
    }
    const stored = await new RetainedDataStore(db).inCluster(cluster);
    const retained = new Map(stored.map(data => [refKey(data.ref), data]));
    const recent = await new IncidentStore(db).sufferersIn(
      [cluster],
      Date.now() - FLAP_MEMORY_MS,
    );
    const sufferers = new Map(recent.map(one => [one.id, one]));
    return {
      status: toStoredCluster(row),
      findings,
      reports,
      retained,
      sufferers,
    };
  }
}

function toRow(status: ClusterStatus) {
  return {
    observedAt: status.observedAt ?? null,
    error: status.error ?? null,
    not_checked: JSON.stringify(status.notChecked),
    entities_revision: status.entitiesRevision,
    has_incidents: !status.predatesIncidents,
  };
}

interface Diff<T> {
  put: [string, T][];
  removed: string[];
  any: boolean;
}

async function diff<T>(
  previous: ReadonlyMap<string, T>,
  next: ReadonlyMap<string, T>,
): Promise<Diff<T>> {
  const pace = createPacer();
  const put: [string, T][] = [];
  for (const [key, value] of next) {
    const old = previous.get(key);
    if (old !== value && JSON.stringify(old) !== JSON.stringify(value)) {
      put.push([key, value]);
    }
    await pace();
  }
  const removed = [...previous.keys()].filter(key => !next.has(key));
  return { put, removed, any: put.length + removed.length > 0 };
}

async function writeFindings(
  tx: Knex.Transaction,
  cluster: string,
  { put, removed }: Diff<OpenFinding>,
  now: number,
): Promise<void> {
  await inBatches(removed, ids =>
    tx<FindingRow>('findings')
      .where({ cluster, resolved_at: null })
      .whereIn('finding_key', ids.map(hash))
      .update({ resolved_at: now }),
  );
  await inBatches(put, batch =>
    tx<FindingRow>('findings')
      .insert(
        batch.map(([id, { finding, firstSeenAt, ties }]) => ({
          cluster,
          finding_key: hash(id),
          first_seen_at: firstSeenAt,
          resolved_at: null,
          code: finding.code,
          severity: finding.severity,
          finding: JSON.stringify(finding),
          hub_ties: ties ? JSON.stringify(ties) : null,
        })),
      )
      .onConflict(['cluster', 'finding_key', 'first_seen_at'])
      .merge(),
  );
}

async function writeReports(
  tx: Knex.Transaction,
  cluster: string,
  { put, removed }: Diff<StoredReport>,
  now: number,
): Promise<void> {
  await inBatches(removed, refs =>
    tx<ReportRow>('reports')
      .where({ cluster })
      .whereIn('entity_ref', refs)
      .delete(),
  );
  await inBatches(put, batch =>
    tx<ReportRow>('reports')
      .insert(
        batch.map(([entityRef, { queryHash, report }]) => ({
          entity_ref: entityRef,
          cluster,
          query_hash: queryHash,
          health: report.health,
          report: JSON.stringify(report),
          changed_at: now,
        })),
      )
      .onConflict(['entity_ref', 'cluster'])
      .merge(),
  );
}
