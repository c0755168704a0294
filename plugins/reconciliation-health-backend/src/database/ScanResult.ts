import type { IncidentLink } from 'backstage-plugin-reconciliation-health-common';
import type {
  Account,
  ComponentReport,
  Finding,
  HubFinding,
  HubTies,
  Summaries,
  Veil,
} from 'reconciliation-health-engine';
import { EnvironmentReport } from 'reconciliation-health-engine';
import type { ClusterStatus } from './ClusterStore';
import type { StoredRetainedData } from './RetainedDataStore';
import type { StoredSufferer } from './StoredSufferer';

export interface OpenFinding {
  /** It has notes where it belongs to no entity. */
  finding: Finding & FindingNotes;
  firstSeenAt: number;
  /** Set where a hub's root has a part in it. */
  ties?: HubTies;
}

/** What is stored beside a finding, as it bears on one entity. An earlier version stored none of it. */
export interface FindingNotes
  extends Partial<Pick<Account, 'title' | 'namespaces'>> {
  incident?: IncidentLink;
  /** The names of the configured ones in which it holds something up. */
  environments?: string[];
  /** The ids of the findings whose silences pass to it. */
  follows?: string[];
  veil?: Veil<Finding>;
}

export type StoredFinding = Finding & FindingNotes & { firstSeenAt: string };

export interface EntityReport extends ComponentReport {
  findings: StoredFinding[];
  veil?: Veil<Summaries>;
  /** Set where environments are configured. */
  environments?: EnvironmentReport[];
  /** The findings whose place its own take. */
  answersFor?: HubFinding[];
  /** How many objects its annotations match here that are no members, since the cluster is not among its own. */
  strayCount?: number;
  /** The report says nothing else. */
  isOnlyStrays?: true;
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
  /** By id: those that are open, and those that ended within the last day. */
  sufferers: ReadonlyMap<string, StoredSufferer>;
}

export interface StoredScan extends ScanResult {
  status: ClusterStatus;
}
