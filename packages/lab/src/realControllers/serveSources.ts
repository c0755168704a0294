import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import {
  createServer,
  type IncomingMessage,
  type ServerResponse,
} from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { chartsUrl } from '../standIns/flux/sources/charts';
import type { StandInContext } from '../standIns/runtime/StandInContext';
import { messageOf } from '../util/messageOf';
import { packageCharts } from './packageCharts';
import { serveGit } from './serveGit';

/** Serves the lab's Git and its charts as an HTTP proxy that knows only those two and forwards nothing. Gives its URL. */
export async function serveSources(context: StandInContext): Promise<string> {
  const { git } = context;
  let packaged: Promise<string> | undefined;

  async function answer(request: IncomingMessage, response: ServerResponse) {
    const { url = '' } = request;
    if (url.startsWith(`${git.url}/`)) {
      await serveGit(git, url.slice(git.url.length), request, response);
      return;
    }
    if (url.startsWith(`${chartsUrl}/`)) {
      const dir = await (packaged ??= packageCharts(context));
      const file = readdirSync(dir).find(
        name => url === `${chartsUrl}/${name}`,
      );
      if (file) {
        response.end(readFileSync(join(dir, file)));
        return;
      }
    }
    response.writeHead(404).end();
  }

  const server = createServer((request, response) =>
    answer(request, response).catch(error => {
      console.error(`Serving ${request.url}: ${messageOf(error)}`);
      response.destroy();
    }),
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}
