/**
 * A request that failed. The message is a plain sentence and holds no credential.
 * @public
 */
export class ClusterRequestError extends Error {
  readonly name = 'ClusterRequestError';
  /** The HTTP status. Absent if no whole answer came. */
  readonly status?: number;
  readonly retryAfterMs?: number;
  readonly timedOut: boolean;

  constructor(
    message: string,
    details: {
      status?: number;
      retryAfterMs?: number;
      timedOut?: boolean;
    } = {},
  ) {
    super(message);
    this.status = details.status;
    this.retryAfterMs = details.retryAfterMs;
    this.timedOut = details.timedOut ?? false;
  }
}
