import type { Ref } from 'reconciliation-health-engine';
import { assertSuccess } from '../connection/assertSuccess';
import type { ClusterConnection } from '../connection/ClusterConnection';
import { pathSegment } from '../connection/pathSegment';

const TOO_LONG = '[a line that is too long to show]';

/** @public */
export interface LogTailRequest {
  pod: Ref;
  container: string;
  tailLines: number;
  /** The newest lines that fit are kept. */
  limitBytes: number;
  /** The run before the current one. */
  previous?: boolean;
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
  });
  if (request.previous) query.set('previous', 'true');
  if (request.sinceSeconds)
    query.set('sinceSeconds', String(request.sinceSeconds));
  const response = await connection.request({
    path: `/api/v1/namespaces/${namespace}/pods/${name}/log?${query}`,
    headers: { Accept: '*/*' },
    timeoutMs,
    signal,
  });
  await assertSuccess(response);

  // The server's own `limitBytes` cuts off the end, which is where a failure is told.
  let kept = Buffer.alloc(0);
  let wasCut = false;
  for await (const chunk of response.body) {
    const joined = Buffer.concat([kept, chunk]);
    wasCut ||= joined.length > limitBytes;
    kept = joined.subarray(-limitBytes);
  }
  const lines = kept.toString().split(/\r?\n/).filter(Boolean);
  // A line that the limit cut may begin in the middle of a credential, which redaction would not recognise.
  if (wasCut) lines.splice(0, 1, ...(lines.length === 1 ? [TOO_LONG] : []));
  return lines.map(parseLine);
}

function parseLine(line: string): LogLine {
  const [prefix] = /^\d{4}-\d\d-\d\dT\S+ /.exec(line) ?? [''];
  const time = Date.parse(prefix.trim());
  return Number.isNaN(time)
    ? { text: line }
    : { at: new Date(time).toISOString(), text: line.slice(prefix.length) };
}
