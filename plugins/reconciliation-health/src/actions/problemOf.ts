import { ResponseError } from '@backstage/errors';
import { describeError } from '../api/describeError';

/** Why a plan was not made, or not started. */
export type Problem =
  | { type: 'refused' | 'failed'; message: string }
  | { type: 'expired' }
  | { type: 'busy'; operationId: string };

export function problemOf(error: unknown): Problem {
  const message = describeError(error);
  if (!(error instanceof ResponseError)) return { type: 'failed', message };
  const { statusCode, body } = error;
  if (statusCode === 410) return { type: 'expired' };
  if (
    statusCode === 409 &&
    'operationId' in body &&
    typeof body.operationId === 'string'
  ) {
    return { type: 'busy', operationId: body.operationId };
  }
  return { type: statusCode === 403 ? 'refused' : 'failed', message };
}
