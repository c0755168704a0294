import type { ClusterObject } from '../../model/ClusterObject';
import { isOlder, MINUTE, SECOND } from '../../model/util/time';

/** For a wait that cannot end by itself: just long enough for the other deletes of one cascade to arrive. */
export const DEADLOCK_GRACE = 10 * SECOND;
/** For an error that a controller reports and retries. */
export const ERROR_GRACE = MINUTE;
/** For a pod, past the end of its own grace period. */
export const POD_GRACE = 2 * MINUTE;
/** For a finalizer at work: removing a load balancer or a disk takes minutes. */
export const FINALIZER_GRACE = 5 * MINUTE;

/** A pod's deletion timestamp already includes its grace period, and lies in the future until that ends. */
export function isOverdue(
  object: ClusterObject,
  grace: number,
  now: number,
): boolean {
  return isOlder(object.deletionTimestamp, grace, now);
}
