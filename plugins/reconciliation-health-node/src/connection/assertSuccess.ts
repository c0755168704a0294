import type { ClusterResponse } from './ClusterConnection';
import { statusError } from './failures';
import { readText } from './readText';

const maxRetryAfterMs = 5 * 60_000;

export async function assertSuccess(response: ClusterResponse): Promise<void> {
  if (response.status < 300) return;
  const detail = detailOf(await readText(response.body));
  throw statusError(response.status, detail, retryAfterOf(response));
}

/** The message of a Kubernetes Status, or of an error from Backstage's proxy. */
function detailOf(text: string): unknown {
  try {
    const body = JSON.parse(text);
    return body.message ?? body.error?.message;
  } catch {
    return text.trimStart().startsWith('<') ? undefined : text;
  }
}

function retryAfterOf({ headers }: ClusterResponse): number | undefined {
  const value = String(headers['retry-after']);
  const ms = /^\d+$/.test(value)
    ? Number(value) * 1000
    : Date.parse(value) - Date.now();
  return ms >= 0 ? Math.min(ms, maxRetryAfterMs) : undefined;
}
