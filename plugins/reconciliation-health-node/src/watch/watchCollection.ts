import { assertSuccess } from '../connection/assertSuccess';
import type { ClusterConnection } from '../connection/ClusterConnection';
import { ClusterRequestError } from '../connection/ClusterRequestError';
import { statusError } from '../connection/failures';
import {
  type Collection,
  collectionPath,
  headersFor,
} from '../read/Collection';

const maxEventBytes = 32 * 2 ** 20;
const newline = 0x0a;

export interface WatchEvent {
  type: 'ADDED' | 'MODIFIED' | 'DELETED' | 'BOOKMARK';
  object: {
    metadata: { name?: string; namespace?: string; resourceVersion?: string };
  };
}

/** The events of one watch request. It returns if the server ends the stream in good order, and else throws. */
export async function* watchCollection(
  connection: ClusterConnection,
  collection: Collection,
  options: {
    resourceVersion: string;
    seconds: number;
    patienceMs: number;
    signal: AbortSignal;
  },
): AsyncGenerator<WatchEvent> {
  // The headers get no deadline of their own: Backstage's proxy holds them back until the first event.
  const response = await connection.request({
    path: collectionPath(collection, {
      watch: 'true',
      allowWatchBookmarks: 'true',
      resourceVersion: options.resourceVersion,
      timeoutSeconds: String(options.seconds),
    }),
    headers: headersFor(collection, 'watch'),
    stream: true,
    timeoutMs: options.seconds * 1000 + options.patienceMs,
    signal: options.signal,
  });
  await assertSuccess(response);
  for await (const line of linesOf(response.body)) {
    if (line.trim()) yield parseEvent(line);
  }
}

async function* linesOf(body: AsyncIterable<Uint8Array>) {
  let parts: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of body) {
    let start = 0;
    let end = chunk.indexOf(newline);
    while (end >= 0) {
      yield Buffer.concat([...parts, chunk.subarray(start, end)]).toString();
      parts = [];
      size = 0;
      start = end + 1;
      end = chunk.indexOf(newline, start);
    }
    parts.push(chunk.subarray(start));
    size += chunk.length - start;
    if (size > maxEventBytes) {
      throw new ClusterRequestError('An event is too large.');
    }
  }
  yield Buffer.concat(parts).toString();
}

function parseEvent(line: string): WatchEvent {
  let event;
  try {
    event = JSON.parse(line);
  } catch {
    throw new ClusterRequestError('An event was cut off, or is not JSON.');
  }
  if (event?.type === 'ERROR') {
    const { code = 500, message, details } = event.object ?? {};
    throw statusError(code, message, {
      retryAfterMs: (details?.retryAfterSeconds ?? 0) * 1000,
    });
  }
  if (!event?.object?.metadata) {
    throw new ClusterRequestError('The answer is not a watch stream.');
  }
  return event;
}
