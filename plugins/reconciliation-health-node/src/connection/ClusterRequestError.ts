/**
 * A request that failed. The message is a plain sentence and holds no credential.
 * @public
 */
export class ClusterRequestError extends Error {
  readonly name = 'ClusterRequestError';
  /** The HTTP status. Absent if no whole answer came. */
  readonly status?: number;
  /** The object that the API server's own answer is about. A gateway's 404, or one for an unknown path, names none. */
  readonly objectName?: string;
  readonly retryAfterMs?: number;
  readonly timedOut: boolean;

  constructor(
    message: string,
    details: {
      status?: number;
      objectName?: string;
      retryAfterMs?: number;
      timedOut?: boolean;
    } = {},
  ) {
    super(message);
    this.status = details.status;
    this.objectName = details.objectName;
    this.retryAfterMs = details.retryAfterMs;
    this.timedOut = details.timedOut ?? false;
  }
}
