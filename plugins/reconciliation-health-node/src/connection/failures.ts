import { redact } from 'reconciliation-health-engine';
import { ClusterRequestError } from './ClusterRequestError';

const maxDetailLength = 300;

/** The text of an error whose source is known to quote no credential. */
export function messageOf(error: unknown): string {
  const message = (error as Error | undefined)?.message;
  return typeof message === 'string' ? message : String(error);
}

/** Node's code, such as ECONNREFUSED. Unlike a message, it never quotes its input. */
export function codeOf(error: unknown): string | undefined {
  const code = (error as { code?: unknown } | undefined)?.code;
  return typeof code === 'string' ? code : undefined;
}

export function statusOf(error: unknown): number | undefined {
  return error instanceof ClusterRequestError ? error.status : undefined;
}

export function statusError(
  status: number,
  detail: unknown,
  more: { retryAfterMs?: number; objectName?: string } = {},
): ClusterRequestError {
  const summary =
    status === 401
      ? 'The credentials were rejected (401)'
      : `The server answered ${status}`;
  const message =
    typeof detail === 'string' && detail.trim()
      ? `${summary}: ${redact(detail.trim()).slice(0, maxDetailLength)}`
      : `${summary}.`;
  return new ClusterRequestError(message, { status, ...more });
}
