import type { IncidentEnding } from 'backstage-plugin-reconciliation-health-common';
import type { Severity } from 'reconciliation-health-engine';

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
  /** When it was last unlisted. Null again once its results are removed. */
  retired_at: Millis | null;
  unscannable_reason: string | null;
  listed_from: 'config' | 'elsewhere' | null;
  missing_since: Millis | null;
  observed_at: Millis | null;
  error: string | null;
  not_checked: string;
  entities_revision: number;
  has_incidents: boolean | number;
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
  hub_ties: string | null;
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

export interface PlanRow {
  id: string;
  author: string;
  expires_at: number | string;
  plan: string;
}

export interface OperationRow {
  id: string;
  plan_id: string;
  /** Empty for an action that needs no entity. */
  entity_ref: string;
  started_by: string;
  state: string;
  started_at: number | string;
  heading: string;
  mandate: string;
  progress: string;
  copies: string | null;
  not_cancellable: string | null;
  cancelled_by: string | null;
  conclusion: string | null;
}

export interface RetainedDataRow {
  id: string;
  cluster: string;
  entity_ref: string | null;
  data: string;
}

export interface RetainedDataOwnerRow {
  data_id: string;
  owner_key: string;
}

export interface OperationLockRow {
  object_key: string;
  operation_id: string;
}

export interface EntityFindingRow {
  entity_ref: string;
  cluster: string;
  finding_key: string;
  first_seen_at: Millis;
  last_seen_at: Millis | null;
  resolved_at: Millis | null;
  /** SQLite returns a number. */
  untracked: boolean | number;

  continued: boolean | number;
  seen_without: string;
  finding_id: string;
  code: string;
  severity: Severity;
  summary: string;
  incident_id: string | null;
  ending: IncidentEnding | null;
  veil: string | null;
  environments: string | null;
}

export interface SilenceRow {
  id: string;
  entity_ref: string;
  cluster: string;
  finding_key: string;
  reason: string;
  until: Millis;
  created_by: string;
  created_at: Millis;
}

export interface MaintenanceWindowRow {
  id: string;
  until: Millis;
  silence: string;
}

export interface IncidentRow {
  id: string;
  acknowledged_by: string | null;
  acknowledgement: string | null;
  told: string | null;
  concluded: boolean | number;
}

export interface SuffererRow {
  id: string;
  incident_id: string;
  cluster: string;
  entity_ref: string;
  ended_at: Millis | null;
  sufferer: string;
}

export interface OutboxRow {
  sequence: number;
  id: string;
  channel: string;
  message: string;
  created_at: Millis;
  attempts: number;
  due_at: Millis | null;
}

export interface ObjectTreeRow {
  entity_ref: string;
  cluster: string;
  query_hash: string;
  digest: string;
  tree: string;
}

export interface DeliveryRow {
  entity_ref: string;
  change_key: string;
  happened_at: Millis;

  change: string;
}

export interface RevisionStandingsRow {
  cluster: string;
  workload: string;
  standings: string;
}

export interface KeptSecretRow {
  cluster: string;
  data_uid: string;
  name: string;
  operation_id: string;
  kept_at: Millis;
  is_hook: boolean | number;
  is_restored: boolean | number;
  owners: string;
  sealed: string;
}

export interface DataReminderRow {
  data_id: string;
  reminded_at: Millis;
}

export interface ApprovalRequestRow {
  id: string;
  expires_at: Millis;
  version: number;
  requester_token: string | null;
}
