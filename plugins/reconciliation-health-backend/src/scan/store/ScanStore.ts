import { HubTies, refKey } from 'reconciliation-health-engine';
import { ClusterStatus, toStoredCluster } from '../../database/ClusterStore';
import { StoredRetainedData } from '../../database/RetainedDataStore';
import {
  OpenFinding,
  StoredReport,
  StoredScan,
} from '../../database/ScanResult';
import { StoredSufferer } from '../../database/StoredSufferer';
import { Rows } from '../../database/rows/Rows';
import { removal } from '../../database/rows/statements';
import {
  ClusterRow,
  FindingRow,
  ReportRow,
  RetainedDataRow,
} from '../../database/tables';
import { FLAP_MEMORY_MS } from '../incidents/settlingOf';
import { Changes, ScanChanges } from './ScanChanges';
import { HistoryWriter } from './HistoryWriter';
import {
  Diff,
  findingWrites,
  reportWrites,
  retainedWrites,
  suffererWrites,
} from './scanWrites';

/** One cluster's results as they are stored, for the holder of its lease. After a write that fails, load them again. */
export class ScanStore implements StoredScan {
  readonly findings = new Map<string, OpenFinding>();
  readonly reports = new Map<string, StoredReport>();
  readonly retained = new Map<string, StoredRetainedData>();
  readonly sufferers = new Map<string, StoredSufferer>();
  /** Of the findings in which a hub has a part, by id. */
  readonly ties = new Map<string, HubTies>();

  static async load(
    rows: Rows,
    cluster: string,
    sufferers: readonly StoredSufferer[],
  ): Promise<ScanStore> {
    const [row] = await rows.among<ClusterRow>(
      { table: 'clusters', where: {} },
      'name',
      [cluster],
    );
    const store = new ScanStore(
      rows,
      cluster,
      await HistoryWriter.load(rows, cluster),
      toStoredCluster(row),
    );
    const where = { cluster };
    for (const stored of await rows.all<FindingRow>(
      { table: 'findings', where: { cluster, resolved_at: null } },
      'finding_key',
    )) {
      const finding = JSON.parse(stored.finding);
      const ties = stored.hub_ties ? JSON.parse(stored.hub_ties) : undefined;
      store.findings.set(finding.id, {
        finding,
        firstSeenAt: Number(stored.first_seen_at),
        ties,
      });
      if (ties) store.ties.set(finding.id, ties);
    }
    for (const stored of await rows.all<ReportRow>(
      { table: 'reports', where },
      'entity_ref',
    ))
      store.reports.set(stored.entity_ref, {
        queryHash: stored.query_hash,
        report: JSON.parse(stored.report),
      });
    for (const stored of await rows.all<RetainedDataRow>(
      { table: 'retained_data', where },
      'id',
    )) {
      const data: StoredRetainedData = JSON.parse(stored.data);
      store.retained.set(refKey(data.ref), data);
    }
    for (const sufferer of sufferers)
      store.sufferers.set(sufferer.id, sufferer);
    return store;
  }

  constructor(
    private readonly rows: Rows,
    private readonly cluster: string,
    private readonly history: HistoryWriter,
    public status: ClusterStatus,
  ) {}

  /** Writes only what differs. Returns whether that is anything but the time of the observation. */
  async write(changes: ScanChanges, now: number): Promise<boolean> {
    const { cluster, status: before } = this;
    const { status, sufferers, further } = changes;
    const wasOpen = new Map(
      [...changes.findings.keys()].map(id => [id, this.findings.has(id)]),
    );
    const findings = takeOver(this.findings, changes.findings);
    const reports = takeOver(this.reports, changes.reports);
    const retained = takeOver(this.retained, changes.retained);
    for (const sufferer of sufferers) this.sufferers.set(sufferer.id, sufferer);
    for (const [id, open] of changes.findings)
      if (open?.ties) this.ties.set(id, open.ties);
      else this.ties.delete(id);
    this.status = status;

    const entityRefs = new Set([
      ...reports.removed,
      ...reports.put.map(([ref]) => ref),
      ...sufferers.map(({ entityRef }) => entityRef),
    ]);
    const writes = [
      ...findingWrites(cluster, findings, now),
      ...reportWrites(cluster, reports, now),
      ...suffererWrites(sufferers),
      await this.history.writeFor({
        ...changes,
        now,
        entityRefs: [...entityRefs],
        next: this,
        lastObservedAt: before.observedAt ?? 0,
        wasOpenInCluster: id => wasOpen.get(id) ?? this.findings.has(id),
      }),
      ...retainedWrites(cluster, retained),
      ...further,
    ].filter(
      write => ('rows' in write ? write.rows : write.among.values).length > 0,
    );
    const isNews =
      writes.length > 0 ||
      JSON.stringify(toRow({ ...before, observedAt: status.observedAt })) !==
        JSON.stringify(toRow(status));
    if (!isNews && status.observedAt === before.observedAt) return false;
    if (before.observedAt === undefined && status.observedAt !== undefined)
      writes.push({
        table: 'first_scans',
        rows: [{ cluster, scanned_at: now }],
        key: ['cluster'],
        keepsOld: true,
      });
    await this.rows.write([
      ...writes,
      { ...removal('clusters', {}, 'name', [cluster]), set: toRow(status) },
    ]);

    return isNews;
  }

  /** Those that ended over a day ago no longer bear on a scan. */
  forgetEnded(now: number): void {
    for (const { id, end } of this.sufferers.values())
      if (end && now - end.at >= FLAP_MEMORY_MS) this.sufferers.delete(id);
  }
}

function toRow(status: ClusterStatus) {
  return {
    observed_at: status.observedAt ?? null,
    error: status.error ?? null,
    not_checked: JSON.stringify(status.notChecked),
    entities_revision: status.entitiesRevision,
    has_incidents: !status.predatesIncidents,
  };
}

function takeOver<T>(stored: Map<string, T>, changes: Changes<T>): Diff<T> {
  const diff: Diff<T> = { put: [], removed: [] };
  for (const [key, value] of changes) {
    const old = stored.get(key);
    if (value === undefined) {
      if (stored.delete(key)) diff.removed.push(key);
    } else if (
      !old ||
      (old !== value && JSON.stringify(old) !== JSON.stringify(value))
    ) {
      stored.set(key, value);
      diff.put.push([key, value]);
    }
  }
  return diff;
}
