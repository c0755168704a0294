import { once } from 'node:events';
import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Scope } from '../util/Scope';
import { answerRequest } from './answerRequest';
import type { Recording } from './Recording';

/** Serves a recording as a read-only Kubernetes API on loopback, and gives its URL. */
export async function serveRecording(
  scope: Scope,
  recording: Recording,
  /** Gives the JSON for the requests that it answers in the recording's place. */
  override?: (url: URL) => string | undefined,
  /** Gets each watch once it has begun, and may write events to it. Unless it gives true, the watch ends on time. */
  onWatch?: (url: URL, response: ServerResponse) => boolean,
): Promise<string> {
  const server = createServer((request, response) => {
    const url = URL.parse(request.url ?? '/', 'http://127.0.0.1');
    if (!url) {
      response.writeHead(400).end();
      return;
    }
    const answer = answerRequest(recording, request.method, url);
    response.setHeader('Content-Type', 'application/json');
    const json = override?.(url);
    if (json) {
      response.end(json);
    } else if (answer === 'idle-watch') {
      response.flushHeaders();
      if (onWatch?.(url, response)) return;
      const seconds = Number(url.searchParams.get('timeoutSeconds')) || 300;
      const timer = setTimeout(() => response.end(), seconds * 1000);
      response.once('close', () => clearTimeout(timer));
    } else {
      response.writeHead(answer.status).end(JSON.stringify(answer.body));
    }
  });
  scope.own(
    () => server.listen(0, '127.0.0.1'),
    () => server.close().closeAllConnections(),
  );
  await once(server, 'listening');
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}
