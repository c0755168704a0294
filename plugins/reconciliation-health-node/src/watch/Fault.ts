import { ClusterRequestError } from '../connection/ClusterRequestError';
import { statusOf } from '../connection/failures';

/** Why a collection is not being followed. */
export interface Fault {
  reason: string;
  status?: number;
  /** The server has made clear that we may not read the collection, or that it is not there. */
  refused?: boolean;
  /** It began with a silence, so it has lasted for a whole watch by the time that it shows. */
  isHung?: boolean;
  noticedAt: number;
  /** Until when our copy was current. */
  currentUntil: number;
}

export function nextFault(
  before: Fault | undefined,
  error: unknown,
  facts: {
    reason: string;
    /** When the collection last showed life. Absent if it was never listed. */
    heardAt?: number;
    clusterAnswers: boolean;
  },
): Fault {
  const { reason, heardAt, clusterAnswers } = facts;
  const status = statusOf(error);
  const isRefusal = status === 403 || status === 404;
  // A refusal stands until a read succeeds, or an outage would bring old objects back.
  if (before?.refused && !isRefusal) return before;
  // A starting server forbids everything until it has loaded its roles, so one refusal is no reason to drop a copy.
  const isConfirmed =
    before?.refused ||
    heardAt === undefined ||
    (before?.status === status && clusterAnswers);
  const hung = error instanceof ClusterRequestError && error.timedOut;
  const now = Date.now();
  return {
    reason,
    status,
    refused: isRefusal && isConfirmed,
    isHung: before ? before.isHung : hung,
    noticedAt: before?.noticedAt ?? now,
    currentUntil: before?.currentUntil ?? (hung ? heardAt ?? now : now),
  };
}
