import type { ClusterResponse } from './ClusterConnection';
import { statusError } from './failures';
import { readText } from './readText';

const maxRetryAfterMs = 5 * 60_000;

export async function assertSuccess(response: ClusterResponse): Promise<void> {
  if (response.status < 300) return;
  const { detail, objectName } = parseFailure(await readText(response.body));
  throw statusError(response.status, detail, {
    retryAfterMs: retryAfterOf(response),
    objectName,
  });
}

/** The message of a Kubernetes Status, or of an error from Backstage's proxy. */
function parseFailure(text: string): { detail?: unknown; objectName?: string } {
  try {
    const body = JSON.parse(text);
    return {
      detail: body.message ?? body.error?.message,
      objectName: body.details?.name,
    };
  } catch {
    return text.trimStart().startsWith('<') ? {} : { detail: text };
  }
}

function retryAfterOf({ headers }: ClusterResponse): number | undefined {
  const value = String(headers['retry-after']);
  const ms = /^\d+$/.test(value)
    ? Number(value) * 1000
    : Date.parse(value) - Date.now();
  return ms >= 0 ? Math.min(ms, maxRetryAfterMs) : undefined;
}
