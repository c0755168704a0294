import { Decision } from './changePolicy';
import { OperationSummary } from './operations';

/**
 * The period of `GET /audit`: from `from`, up to but not including `until`.
 * @public
 */
export interface AuditQuery {
  from: string;
  until: string;
  /** By default `json`. */
  format?: 'json' | 'csv';
}

/**
 * One operation, or one request that never started. An object is `cluster:Kind/namespace/name`.
 * @public
 */
export interface AuditRecord
  extends Pick<
    OperationSummary,
    | 'id'
    | 'action'
    | 'entityRef'
    | 'state'
    | 'reason'
    | 'endedAt'
    | 'cancelledBy'
    | 'outcome'
  > {
  clusters: string[];
  environments: string[];
  target?: string;
  requestedBy: string;
  requestedAt: string;
  decisions: Decision[];
  /** Left out for a request that never started. */
  startedAt?: string;
  acknowledged: string[];
  /** What was seen to have gone. */
  removed: string[];
  /** What it may have removed, without proof either way. */
  mayHaveGone: string[];
  /** The data that outlived a removal. */
  dataKept: string[];
  dataDestroyed: string[];
  /** The data of which neither is proven. */
  dataUnknown: string[];
  /** What stayed on purpose. */
  spared: string[];
  /** Guards that tripped when it was too late to stop. */
  alarms: string[];
}

/**
 * The answer of `GET /audit`, oldest first.
 * @public
 */
export interface AuditLog {
  items: AuditRecord[];
  /** Of what ended before this time, only decommissions and finalizes are still stored. */
  completeSince: string;
}
