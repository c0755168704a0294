import type { Knex } from 'knex';
import type { Finding } from 'reconciliation-health-engine';
import { isStale } from '../clusters/isStale';
import type { Settings } from '../config/Settings';
import { ClusterStore, type StoredCluster } from '../database/ClusterStore';
import type { StoredReport } from '../database/ScanResult';
import { SilencesInForce } from '../database/SilencesInForce';
import type { ProfiledEntityRow } from '../entities/EntityStore';
import { excludedIn } from '../health/clustersOfEntity';
import { causeKeyOf } from '../scan/causeKeyOf';
import { CoalescedTask } from '../util/CoalescedTask';
import { createPacer } from '../util/createPacer';
import { hash } from '../util/hash';
import { ChangeLog } from './ChangeLog';
import { type IndexedEntity, toIndexedEntity } from './IndexedEntity';
import { type Fleet, type OverviewRow, toOverviewRow } from './OverviewRow';

export interface IndexSnapshot {
  rows: readonly OverviewRow[];
  clusters: readonly StoredCluster[];
  staleClusters: ReadonlySet<string>;
  silences: SilencesInForce;
}

/**
 * Every entity's row, in this replica's memory. Each read first catches up with the database, so all replicas give
 * the same answer. It knows nothing of permissions.
 */
export class OverviewIndex {
  private readonly log: ChangeLog;
  private readonly entities = new Map<string, IndexedEntity>();
  /** By entity ref, then by cluster. */
  private readonly reports = new Map<string, Map<string, StoredReport>>();
  private readonly rows = new Map<string, OverviewRow>();
  private readonly outdated = new Set<string>();
  private rowList: OverviewRow[] = [];
  private circumstances?: string;
  private revisions: number[] = [];
  private latest!: Promise<IndexSnapshot>;
  private readonly refreshing = new CoalescedTask(async () => {
    this.latest = this.refresh();
    await Promise.allSettled([this.latest]);
  });

  constructor(
    private readonly options: {
      db: Knex;
      settings: Pick<Settings, 'clusters' | 'environments' | 'staleAfterMs'>;
    },
  ) {
    this.log = new ChangeLog(options.db);
  }

  async read(): Promise<IndexSnapshot> {
    await this.refreshing.run();
    return this.latest;
  }

  /** Catches up now, so that no reader has to wait for that. */
  warm(): Promise<void> {
    return this.refreshing.run();
  }

  stop(): Promise<void> {
    return this.refreshing.stop();
  }

  /** The keys of the causes in any entity's report, as of the last `read`. */
  claimedCauses(): Set<string> {
    const keys = new Set<string>();
    for (const reports of this.reports.values())
      for (const [cluster, { report }] of reports)
        for (const { id } of report.findings)
          keys.add(causeKeyOf(cluster, hash(id)));
    return keys;
  }

  private async refresh(): Promise<IndexSnapshot> {
    const { db, settings } = this.options;
    // In this order, the reports are at least as new as the clusters say they are.
    const store = new ClusterStore(db);
    const mayLackClusters = !(await store.isComplete());
    const clusters = await store.list();
    await this.log.catchUp(
      clusters.map(({ name }) => name),
      {
        onEntity: (ref, row) => this.putEntity(ref, row),
        onReport: (ref, cluster, report) =>
          this.putReport(ref, cluster, report),
      },
    );
    const silences = await SilencesInForce.read(db, Date.now());

    const { environments, staleAfterMs } = settings;
    const now = Date.now();
    const staleClusters = new Set(
      clusters
        .filter(c => c.unscannableReason || isStale(c, now, staleAfterMs))
        .map(({ name }) => name),
    );
    // All that a row depends on besides its own entity and reports. The clock counts only through staleness.
    const circumstances = JSON.stringify([
      mayLackClusters,
      clusters.map(c => ({
        ...c,
        observedAt: c.observedAt !== undefined,
        entitiesRevision: 0,
      })),
      [...staleClusters],
      silences.ofFindings,
      silences.windows,
    ]);
    if (circumstances !== this.circumstances) {
      for (const ref of this.entities.keys()) this.outdated.add(ref);
      this.circumstances = circumstances;
    }
    // A cluster that has been searched for new entities says nothing new of the others.
    const revisions = clusters.map(({ entitiesRevision }) => entitiesRevision);
    const moved = revisions.flatMap((revision, at) =>
      revision === this.revisions[at]
        ? []
        : Math.min(revision, this.revisions[at] ?? 0),
    );
    const searchedBefore = Math.min(...moved);
    for (const { ref, revision } of moved.length > 0
      ? this.entities.values()
      : [])
      if (revision > searchedBefore) this.outdated.add(ref);
    this.revisions = revisions;

    await this.renewRows(
      {
        clusters,
        mayLackClusters,
        excluded: excludedIn(settings),
        now,
        staleAfterMs,
        environments,
      },
      silences,
    );
    return { rows: this.rowList, clusters, staleClusters, silences };
  }

  private async renewRows(fleet: Fleet, silences: SilencesInForce) {
    if (this.outdated.size === 0) return;
    const pace = createPacer();
    for (const ref of this.outdated) {
      const entity = this.entities.get(ref);
      if (!entity) {
        this.rows.delete(ref);
        continue;
      }
      this.rows.set(
        ref,
        toOverviewRow(entity, {
          fleet,
          reports: this.reports.get(ref),
          silences,
        }),
      );
      await pace();
    }
    this.outdated.clear();
    this.rowList = [...this.rows.values()];
  }

  private putEntity(ref: string, row?: ProfiledEntityRow) {
    if (row && !row.missing) this.entities.set(ref, toIndexedEntity(row));
    else this.entities.delete(ref);
    this.outdated.add(ref);
  }

  private putReport(ref: string, cluster: string, stored?: StoredReport) {
    const reports = this.reports.get(ref) ?? new Map<string, StoredReport>();
    if (stored) reports.set(cluster, withoutDetails(stored));
    else reports.delete(cluster);
    if (reports.size > 0) this.reports.set(ref, reports);
    else this.reports.delete(ref);
    this.outdated.add(ref);
  }
}

/** Most of a report's size is of no use to a row. */
function withoutDetails({ queryHash, report }: StoredReport): StoredReport {
  return {
    queryHash,
    report: {
      ...report,
      jobs: [],
      releases: [],
      autoscalers: [],
      notChecked: report.notChecked.filter(({ needed }) => needed),
      deletion: { ...report.deletion, remaining: [] },
      environments: report.environments?.map(({ deletion, ...one }) => ({
        ...one,
        deletion: deletion && { ...deletion, remaining: [] },
      })),
      veil: undefined,
      findings: report.findings.map(({ veil, ...finding }) => ({
        ...headOf(finding),
        veil: veil && { ...veil, otherwise: headOf(veil.otherwise) },
      })),
    },
  };
}

function headOf<T extends Finding>(finding: T): T {
  return {
    ...finding,
    chain: finding.chain.slice(-1),
    evidence: [],
    actions: [],
    affects: [],
  };
}
