import type { Finding } from 'reconciliation-health-engine';

/**
 * Holds back a finding's notifications for one entity. The entity's health stays what it is.
 * @public
 */
export interface Silence {
  reason: string;
  until: string;
  /** A user's entity ref. */
  createdBy: string;
  createdAt: string;
}

/**
 * The body of `PUT /entities/:kind/:namespace/:name/silences`.
 * @public
 */
export interface SilenceRequest extends Pick<Silence, 'reason' | 'until'> {
  cluster: string;
  findingId: string;
}

/**
 * One time that a finding was open for an entity.
 * @public
 */
export interface FindingOccurrence
  extends Pick<Finding, 'id' | 'code' | 'severity' | 'summary'> {
  cluster: string;
  firstSeenAt: string;
  /** The last reading of the cluster that showed it. */
  lastSeenAt: string;
  /** Left out while it is open. */
  resolvedAt?: string;
  /** It ended because the entity's annotations changed or it left the catalog, not by a fix. */
  untracked?: boolean;
  /** How often it had opened before, within the history that is kept. */
  recurrences: number;
}

/**
 * The answer of `GET /entities/:kind/:namespace/:name/history`, newest first.
 * @public
 */
export interface FindingHistory {
  items: FindingOccurrence[];
  nextCursor?: string;
  /** Whether the caller may silence this entity's findings. */
  maySilence: boolean;
}
