import type { ClusterStatus } from '../database/ClusterStore';

/** Worked out when asked, so that it holds even if no scanner is left to say so. */
export function isStale(
  { observedAt, error }: ClusterStatus,
  now: number,
  staleAfterMs: number,
): boolean {
  return (
    error !== undefined ||
    observedAt === undefined ||
    now - observedAt > staleAfterMs
  );
}
