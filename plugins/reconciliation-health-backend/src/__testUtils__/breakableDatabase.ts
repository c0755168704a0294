import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { pipeline } from 'node:stream';
import { knex } from 'knex';

/** A client of the same PostgreSQL database, through a loopback relay that can cut and refuse its connections. */
export async function breakableDatabase(direct) {
  const { host, port, user, password, database } =
    direct.client.connectionSettings;
  const sockets = new Set();
  let isDown = false;
  const server = createServer(socket => {
    if (isDown) {
      socket.destroy();
      return;
    }
    sockets.add(socket);
    pipeline(socket, connect(port, host), socket, () => sockets.delete(socket));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const db = knex({
    client: 'pg',
    connection: { host, port: server.address().port, user, password, database },
    log: { warn() {}, error() {} },
  });
  return {
    db,
    setDown(down) {
      isDown = down;
      if (down) sockets.forEach(socket => socket.destroy());
    },
    async close() {
      await db.destroy();
      await once(server.close(), 'close');
    },
  };
}
