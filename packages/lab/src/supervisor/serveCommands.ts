import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { messageOf } from '../util/messageOf';
import type { Command } from './protocol';

/** Takes commands on loopback from whoever holds `token`, and gives the port. */
export async function serveCommands(
  token: string,
  commands: Record<Command, (argument: never) => unknown>,
): Promise<number> {
  const server = createServer(async (request, response) => {
    const command = Object.entries(commands).find(
      ([name]) => request.url === `/${name}`,
    )?.[1];
    if (!command || request.headers.authorization !== `Bearer ${token}`) {
      response.writeHead(403).end();
      return;
    }
    try {
      await command((await json(request)) as never);
      response.end();
    } catch (error) {
      response.writeHead(500).end(messageOf(error));
    }
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return (server.address() as AddressInfo).port;
}
