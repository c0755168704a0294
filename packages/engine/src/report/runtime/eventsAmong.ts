import { Event } from '../../cluster/kinds/core/Event';
import type { ClusterObject } from '../../model/ClusterObject';
import { timeOf } from '../../model/util/time';

/**
 * One of Kubernetes' Events.
 * @public
 */
export interface ObjectEvent {
  warning: boolean;
  reason: string;
  /** Plain text, with recognisable credentials masked. */
  message: string;
  count: number;
  lastSeenAt?: string;
}

/**
 * Newest first.
 * @public
 */
export function eventsAmong(objects: readonly ClusterObject[]): ObjectEvent[] {
  return objects
    .filter(Event.is)
    .map(
      ({ spec: { type, reason = '', message = '', count = 1, lastSeen } }) => ({
        warning: type === 'Warning',
        reason,
        message,
        count,
        lastSeenAt: lastSeen,
      }),
    )
    .sort((a, b) => timeOf(b.lastSeenAt) - timeOf(a.lastSeenAt));
}
