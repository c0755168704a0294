import type { ComponentReport, Finding } from 'reconciliation-health-engine';
import type { ClusterStatus } from './ClusterStore';
import type { StoredRetainedData } from './RetainedDataStore';

export interface OpenFinding {
  finding: Finding;
  firstSeenAt: number;
}

export interface EntityReport extends ComponentReport {
  findings: (Finding & { firstSeenAt: string })[];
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
}

export interface StoredScan extends ScanResult {
  status: ClusterStatus;
}
