import type { Knex } from 'knex';
import type { NotChecked } from 'reconciliation-health-engine';
import type { ClusterRow } from './tables';

export interface ListedCluster {
  name: string;
  source: ClusterRow['source'];
  unscannableReason?: string;
  /** Set once the Kubernetes plugin has listed it. `config`: a locator in the app's config names it. */
  listedFrom?: NonNullable<ClusterRow['listed_from']>;
  /** Since when the Kubernetes plugin has left it out, while it is not known to be gone. */
  missingSince?: number;
}

export interface ClusterStatus {
  observedAt?: number;
  error?: string;
  notChecked: NotChecked[];
  /** Entities up to this revision were looked for in the cluster. */
  entitiesRevision: number;
  /** What is stored of it was scanned by a version that kept no incidents. */
  predatesIncidents?: boolean;
}

export type StoredCluster = ListedCluster & ClusterStatus;

const LISTED = { name: 'clusters-listed' };

export function clusterResource(name: string): string {
  return `cluster:${name}`;
}

/** Which clusters there are. Their status is written by whoever holds their lease, through `ScanStore`. */
export class ClusterStore {
  constructor(private readonly db: Knex) {}

  async list(): Promise<StoredCluster[]> {
    const rows = await this.db<ClusterRow>('clusters')
      .where({ active: true })
      .orderBy('name');
    return rows.map(row => ({
      ...toStoredCluster(row),
      listedFrom: row.listed_from ?? undefined,
      missingSince:
        row.missing_since === null ? undefined : Number(row.missing_since),
    }));
  }

  async put(cluster: ListedCluster): Promise<void> {
    const { name, source, unscannableReason, listedFrom, missingSince } =
      cluster;
    await this.db<ClusterRow>('clusters')
      .insert({
        name,
        source,
        active: true,
        unscannable_reason: unscannableReason ?? null,
        listed_from: listedFrom ?? null,
        missing_since: missingSince ?? null,
      })
      .onConflict('name')
      .merge();
  }

  /** Whether the Kubernetes plugin has ever listed its clusters, or turned out not to be installed. */
  async isComplete(): Promise<boolean> {
    return Boolean(await this.db('milestones').where(LISTED).first());
  }

  async markComplete(): Promise<void> {
    await this.db('milestones').insert(LISTED).onConflict('name').ignore();
  }

  /** Its findings stay, in case it comes back. */
  async retire(name: string): Promise<void> {
    await this.db<ClusterRow>('clusters')
      .where({ name, active: true })
      .update({ active: false, retired_at: Date.now() });
  }
}

/** Leaves out how it is listed, which a scan must not carry along with its status. */
export function toStoredCluster(row: ClusterRow): StoredCluster {
  return {
    name: row.name,
    source: row.source,
    unscannableReason: row.unscannable_reason ?? undefined,
    observedAt: row.observed_at === null ? undefined : Number(row.observed_at),
    error: row.error ?? undefined,
    notChecked: JSON.parse(row.not_checked),
    entitiesRevision: row.entities_revision,
    ...(row.observed_at !== null &&
      !row.has_incidents && { predatesIncidents: true }),
  };
}
