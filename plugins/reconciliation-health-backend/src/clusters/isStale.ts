import type { ClusterStatus, ListedCluster } from '../database/ClusterStore';

/** Worked out when asked, so that it holds even if no scanner is left to say so. */
export function isStale(
  {
    observedAt,
    error,
    missingSince,
  }: ClusterStatus & Pick<ListedCluster, 'missingSince'>,
  now: number,
  staleAfterMs: number,
): boolean {
  return (
    missingSince !== undefined ||
    error !== undefined ||
    observedAt === undefined ||
    now - observedAt > staleAfterMs
  );
}
