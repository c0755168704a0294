/** PostgreSQL returns a big integer as a string. */
type Millis = number | string;

export interface LeaseRow {
  resource: string;
  holder: string;
  fence: number;
  expires_at: Millis;
}

export interface ClusterRow {
  name: string;
  source: 'config' | 'kubernetes';
  active: boolean;
  unscannable_reason: string | null;
  observed_at: Millis | null;
  error: string | null;
  not_checked: string;
  entities_revision: number;
}

export interface EntityRow {
  entity_ref: string;
  query: string;
  query_hash: string;
  revision: number;
}

export interface FindingRow {
  cluster: string;
  finding_key: string;
  first_seen_at: Millis;
  resolved_at: Millis | null;
  code: string;
  severity: string;
  finding: string;
}

export interface ReportRow {
  entity_ref: string;
  cluster: string;
  query_hash: string;
  health: string;
  report: string;
  changed_at: Millis;
}

export interface ReplicaChangeRow {
  cluster: string;
  sequence: number | string;
  autoscaler: string;
  uid: string;
  change: string;
}

export interface LogSearchRow {
  cluster: string;
  workload: string;
  search: string;
}

export interface ClaimedIdRow {
  id: string;
  entity_ref: string;
  missing_since: Millis | null;
  departed: boolean;
}
