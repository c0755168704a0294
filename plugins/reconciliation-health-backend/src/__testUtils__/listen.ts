import { once } from 'node:events';
import { createServer } from 'node:net';

/** A loopback server that accepts connections and never answers, or else hangs up. */
export async function listen({ hangUp = false } = {}) {
  const sockets = new Set();
  const server = createServer(socket => {
    sockets.add(socket.on('error', () => {}));
    if (hangUp) socket.destroy();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    port: server.address().port,
    async close() {
      sockets.forEach(socket => socket.destroy());
      await once(server.close(), 'close');
    },
  };
}
