import { isError, ResponseError } from '@backstage/errors';

/** The backend's own words, where it gave any. */
export function describeError(error: unknown): string {
  if (error instanceof ResponseError) {
    return error.cause.message || error.message;
  }
  return isError(error) ? error.message : String(error);
}
