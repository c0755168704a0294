import type { Finding } from 'reconciliation-health-engine';
import type { IncidentEnding } from './Incidents';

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
  /** Left out until there is proof that it is over, also while no scan sees it. */
  resolvedAt?: string;
  /** It ended without proof of a fix, as when the entity's annotations changed. */
  untracked?: boolean;
  /** Left out for information, and for what ended before incidents were kept. */
  incidentId?: string;
  ending?: IncidentEnding;
  /** No scan sees it now, and its incident still waits for proof. */
  unseen?: boolean;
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
