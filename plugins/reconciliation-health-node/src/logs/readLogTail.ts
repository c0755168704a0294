import type { Ref } from 'reconciliation-health-engine';
import { assertSuccess } from '../connection/assertSuccess';
import type { ClusterConnection } from '../connection/ClusterConnection';
import { pathSegment } from '../connection/pathSegment';

/** @public */
export interface LogTailRequest {
  pod: Ref;
  container: string;
  tailLines: number;
  limitBytes: number;
  sinceSeconds?: number;
  timeoutMs: number;
  signal?: AbortSignal;
}

/** @public */
export interface LogLine {
  at?: string;
  /** As the program wrote it, secrets included. */
  text: string;
}

/**
 * The end of a container's log, oldest line first. Throws a `ClusterRequestError`.
 * @public
 */
export async function readLogTail(
  connection: ClusterConnection,
  request: LogTailRequest,
): Promise<LogLine[]> {
  const { pod, container, limitBytes, timeoutMs, signal } = request;
  const namespace = pathSegment(pod.namespace, 'namespace');
  const name = pathSegment(pod.name, 'name');
  const query = new URLSearchParams({
    container,
    timestamps: 'true',
    tailLines: String(request.tailLines),
    limitBytes: String(limitBytes),
  });
  if (request.sinceSeconds)
    query.set('sinceSeconds', String(request.sinceSeconds));
  const response = await connection.request({
    path: `/api/v1/namespaces/${namespace}/pods/${name}/log?${query}`,
    headers: { Accept: '*/*' },
    timeoutMs,
    signal,
  });
  await assertSuccess(response);

  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of response.body) {
    chunks.push(chunk);
    size += chunk.length;
    // The server treats the limit as approximate.
    if (size >= limitBytes) break;
  }
  const lines = Buffer.concat(chunks)
    .toString('utf8', 0, limitBytes)
    .split(/\r?\n/);
  // A line that the limit cut may hold half a credential, which redaction would not recognise.
  if (size >= limitBytes) lines.pop();
  return lines.filter(Boolean).map(parseLine);
}

function parseLine(line: string): LogLine {
  const [prefix] = /^\d{4}-\d\d-\d\dT\S+ /.exec(line) ?? [''];
  const time = Date.parse(prefix.trim());
  return Number.isNaN(time)
    ? { text: line }
    : { at: new Date(time).toISOString(), text: line.slice(prefix.length) };
}
