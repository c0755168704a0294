import type {
  ComponentReport,
  Finding,
  HubFinding,
  HubTies,
} from 'reconciliation-health-engine';
import type { ClusterStatus } from './ClusterStore';
import type { StoredRetainedData } from './RetainedDataStore';

export interface OpenFinding {
  finding: Finding;
  firstSeenAt: number;
  /** Set where a hub's root has a part in it. */
  ties?: HubTies;
}

export interface EntityReport extends ComponentReport {
  findings: (Finding & { firstSeenAt: string })[];
  /** The findings whose place its own take. */
  answersFor?: HubFinding[];
}

export interface StoredReport {
  /** Of the query that the report answers. */
  queryHash: string;
  report: EntityReport;
}

/** What is known of one cluster. */
export interface ScanResult {
  /** By finding id. */
  findings: ReadonlyMap<string, OpenFinding>;
  /** By entity ref. */
  reports: ReadonlyMap<string, StoredReport>;
  /** By `refKey`. */
  retained: ReadonlyMap<string, StoredRetainedData>;
  /** The ids of findings whose place another has taken in this scan. Not stored. */
  continued?: ReadonlySet<string>;
}

export interface StoredScan extends ScanResult {
  status: ClusterStatus;
}
