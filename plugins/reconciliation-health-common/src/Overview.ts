import type {
  DeletionPhase,
  Finding,
  Health,
  NotChecked,
  Severity,
} from 'reconciliation-health-engine';
import { EnvironmentHealth, ObjectsElsewhere } from './EntityHealth';

/**
 * Narrows the overview. An entity must match every field, and one value of each list.
 * @public
 */
export interface OverviewFilter {
  /** Entity refs of owners. */
  owner?: string[];
  /** Each `owner` stands for the groups below it too. */
  childGroups?: boolean;
  /** Owned by the caller or one of their groups. */
  mine?: boolean;
  /** Entity refs of systems. */
  system?: string[];
  cluster?: string[];
  /** Is in one of these. Health and findings are then those of these environments alone. */
  environment?: string[];
  health?: Health[];
  /** Has an open finding with one of these codes. */
  code?: string[];
  /** Suffers from the cause with this `key`. */
  cause?: string;
  deletion?: DeletionPhase[];
  /** Part of the entity's title, name or `namespace/name`, in any letter case. */
  text?: string;
}

/** @public */
export interface Page {
  limit?: number;
  /** The `nextCursor` of the page before. */
  cursor?: string;
}

/** @public */
export interface OverviewQuery extends OverviewFilter, Page {
  /** By default `health`: the worst first, then the oldest. */
  sort?: 'health' | 'name' | 'owner' | 'system' | 'since';
  order?: 'asc' | 'desc';
}

/** @public */
export interface FindingHeadline
  extends Pick<Finding, 'id' | 'code' | 'severity' | 'summary'> {
  cluster: string;
  /** When the trouble began, where the cluster says so, else when it was first seen. */
  since: string;
  silenced: boolean;
  incidentId?: string;
  environments?: string[];
}

/** @public */
export interface OverviewItem {
  entityRef: string;
  title?: string;
  /** An entity ref. */
  owner?: string;
  /** An entity ref. */
  system?: string;
  /** The same as on the entity's own page or, with the filter `environment`, in those. */
  health: Health;
  /** Those that hold something of it, or that could and cannot be read. */
  clusters: { name: string; stale: boolean }[];
  /** As on the entity's own page. */
  environments?: EnvironmentHealth[];
  findingCount: number;
  /** Of those that the filter asks for. A silenced one only where there is no other. Its `since` is that of its incident. */
  worstFinding?: FindingHeadline;
  /** Why the health is unknown. */
  unknownReason?: string;
  /** Set while any of its objects is being deleted. */
  deletion?: { phase: DeletionPhase; since?: string };
  /** As on the entity's own page. */
  elsewhere?: ObjectsElsewhere[];
}

/** @public */
export interface OverviewTotals {
  entities: number;
  byHealth: Record<Health, number>;
}

/**
 * The answer of `GET /overview`. `totals` counts what matches the whole filter.
 * @public
 */
export interface Overview {
  items: OverviewItem[];
  totals: OverviewTotals;
  /** The clusters of all that matches which have not been read lately. */
  staleClusters: string[];
  /** How many come before this page. */
  offset: number;
  nextCursor?: string;
}

/**
 * The answer of `GET /overview/facets`: the values that a filter can take.
 * @public
 */
export type OverviewFacets = Record<
  'owner' | 'system' | 'cluster' | 'code',
  string[]
> & {
  /** Left out where none is configured. */
  environment?: string[];
};

/**
 * The answer of `GET /overview/trend`, oldest first. It begins no earlier than the stored history does.
 * @public
 */
export interface OverviewTrend {
  /** Set where the period has too many findings to read. The points then begin at this time. */
  completeSince?: string;

  /** Each counts the entities with a finding open between the point before and `at`, by their worst severity. */
  points: ({ at: string } & Record<Exclude<Severity, 'info'>, number>)[];
}

/**
 * One finding, with all the entities that suffer from it. For a caller who may not read them all, it is told from
 * the side of those that they may.
 * @public
 */
export interface Cause extends FindingHeadline, Pick<Finding, 'advice'> {
  /** For the filter `cause`. */
  key: string;
  /** The object at the end of its chain. */
  ref?: Finding['chain'][number];
  /** The first of them. None for a finding that belongs to no entity. */
  entities: { entityRef: string; owner?: string }[];
  entityCount: number;
  /** Its cluster has not been read lately. */
  stale: boolean;
}

/** @public */
export interface CauseQuery extends OverviewFilter, Page {
  severity?: Severity[];
  /** `no-entity` lists the findings that belong to no entity, and needs the platform permission. */
  scope?: 'entities' | 'no-entity';
}

/**
 * The answer of `GET /causes`: worst first, then those with the most entities.
 * @public
 */
export interface CauseList {
  items: Cause[];
  total: number;
  /** How many come before this page. */
  offset: number;

  nextCursor?: string;
}

/** @public */
export interface ClusterScanStatus {
  name: string;
  /** When the cluster was last read; null if it never was. */
  observedAt: string | null;
  stale: boolean;
  /** False for a cluster that can never be scanned as configured. */
  scannable: boolean;
  /** The Kubernetes plugin does not list it, and it is not known to be gone. It is stale too, and `error` gives the ways out. */
  missing?: boolean;
  /** Why it cannot be read now. Needs the platform permission. */
  error?: string;
  /** What could not be read or checked. Needs the platform permission. */
  blindSpots?: NotChecked[];
}

/**
 * The answer of `GET /clusters`.
 * @public
 */
export interface ClusterScanList {
  items: ClusterScanStatus[];
}
