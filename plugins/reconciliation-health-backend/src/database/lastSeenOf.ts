/** What every scan sees stores no time of its own: it was last seen when its cluster was last read. */
export function lastSeenOf(
  { firstSeenAt, lastSeenAt }: { firstSeenAt: number; lastSeenAt?: number },
  observedAt: number,
): number {
  return lastSeenAt ?? Math.max(firstSeenAt, observedAt);
}
