/** @public */
export interface WatchTiming {
  /** How often the server is asked whether it is still there. */
  heartbeatMs: number;
  /** How late a heartbeat's answer, or the end of a watch, may be. */
  patienceMs: number;
  /** A watch lasts between this and one and a half times this. Only its end shows that a quiet one is alive. */
  watchSeconds: number;
  /** How long a kind's watch may be broken before the kind counts as not read. */
  brokenAfterMs: number;
  maxBackoffMs: number;
}

export const defaultTiming: WatchTiming = {
  heartbeatMs: 5_000,
  patienceMs: 10_000,
  watchSeconds: 30,
  brokenAfterMs: 15_000,
  maxBackoffMs: 30_000,
};
