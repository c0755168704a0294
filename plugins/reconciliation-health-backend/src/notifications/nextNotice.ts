/** A cause that returns within this time counts as flapping. */
const MEMORY_MS = 86_400_000;
/** Each return makes a cause stay away this many times longer before it counts as resolved. */
const FLAP_FACTOR = 4;

/** What one owner has been told of one cause. */
export interface Notice {
  state: 'untold' | 'told-open' | 'told-resolved';
  /** When it entered this state. */
  since: number;
  /** Set while the cause is not open. */
  closedAt?: number;
  /** How often it has come back after the owner heard that it was resolved. */
  returns: number;
  /** The owner's entities that last suffered from it. */
  entityRefs: string[];
}

/** How a cause stands for the owner's entities. `lost`: it is no longer theirs or no longer looked for. */
export type Standing =
  | { state: 'open'; entityRefs: string[]; isWorthTelling: boolean }
  | { state: 'fixed'; isWorthTelling: boolean }
  | { state: 'lost' };

/** Without a `notice`, nothing needs to be remembered. */
export function nextNotice(
  notice: Notice | undefined,
  standing: Standing,
  { now, settleMs }: { now: number; settleMs: number },
): { notice?: Notice; tell?: 'opened' | 'resolved' } {
  if (standing.state === 'open') {
    const { entityRefs, isWorthTelling } = standing;
    if (notice?.state === 'told-open')
      return { notice: { ...notice, entityRefs, closedAt: undefined } };
    if (!isWorthTelling) return { notice };
    const waiting: Notice = {
      state: 'untold',
      since: notice?.state === 'untold' ? notice.since : now,
      returns:
        (notice?.returns ?? 0) + (notice?.state === 'told-resolved' ? 1 : 0),
      entityRefs,
    };
    return now - waiting.since < settleMs
      ? { notice: waiting }
      : {
          notice: { ...waiting, state: 'told-open', since: now },
          tell: 'opened',
        };
  }

  if (!notice) return {};
  if (notice.state === 'told-resolved')
    return now - notice.since < MEMORY_MS ? { notice } : {};
  if (standing.state === 'lost') return {};
  const closedAt = notice.closedAt ?? now;
  const holdMs = Math.min(settleMs * FLAP_FACTOR ** notice.returns, MEMORY_MS);
  if (now - closedAt < holdMs) return { notice: { ...notice, closedAt } };
  if (notice.state === 'untold' && notice.returns === 0) return {};
  return {
    notice: { ...notice, state: 'told-resolved', since: now, closedAt },
    tell:
      notice.state === 'told-open' && standing.isWorthTelling
        ? 'resolved'
        : undefined,
  };
}
