import { isError, ResponseError } from '@backstage/errors';

export const NO_CONNECTION = 'Backstage did not answer. Check your connection.';

/** The backend's own words, where it gave any. */
export function describeError(error: unknown): string {
  if (error instanceof ResponseError) {
    // A gateway's page says nothing that helps.
    const isGateway =
      error.statusCode >= 502 &&
      error.cause.message.startsWith('Request failed with status');
    return isGateway
      ? `Backstage cannot be reached through its gateway (${error.statusCode}). Try again in a moment.`
      : error.cause.message || error.message;
  }
  return isError(error) ? error.message : String(error);
}
