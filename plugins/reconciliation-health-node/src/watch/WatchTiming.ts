/** @public */
export interface WatchTiming {
  /** After how long without a sign of life the server is asked whether it is still there. It is asked every sixth time anyway. */
  heartbeatMs: number;
  /** How late the end of a watch may be. A heartbeat's answer may take twice as long. */
  patienceMs: number;
  /**
   * How long a watch lasts, and up to a tenth more. Only its end shows that a quiet one is alive, since a server need not
   * send bookmarks. A kind that has no objects, or that no verdict rests on, gets six times as long.
   */
  watchSeconds: number;
  /** How long a kind's watch may be broken before the kind counts as not read. */
  brokenAfterMs: number;
  maxBackoffMs: number;
}

export const defaultTiming: WatchTiming = {
  heartbeatMs: 10_000,
  patienceMs: 5_000,
  watchSeconds: 20,
  brokenAfterMs: 15_000,
  maxBackoffMs: 30_000,
};
