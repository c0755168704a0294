import type { IncidentSummary } from './Incidents';
import type { OperationSummary } from './operations';

/**
 * The topics that the backend publishes on Backstage's events service.
 * @public
 */
export const eventTopics = {
  incident: 'reconciliation-health.incident',
  operation: 'reconciliation-health.operation',
} as const;

/** @public */
export interface EventBase {
  /** An event may be delivered twice. It then has the same id. */
  eventId: string;
  at: string;
  /** A path in the app. */
  link: string;
}

/**
 * The payload on `eventTopics.incident`. No permission is applied to it.
 * @public
 */
export interface IncidentEvent extends EventBase {
  /** Each incident has one `opened`, and at most one of `resolved` and `closed`. */
  type:
    | 'incident.opened'
    | 'incident.updated'
    | 'incident.resolved'
    | 'incident.closed';
  incident: IncidentSummary;
  /** The owners of all that suffer. */
  owners: string[];
  /** It was there already when its cluster or its entities were first scanned. */
  preexisting: boolean;
}

/**
 * The payload on `eventTopics.operation`. No permission is applied to it.
 * @public
 */
export interface OperationEvent extends EventBase {
  type: 'operation.ended';
  operation: OperationSummary;
}
