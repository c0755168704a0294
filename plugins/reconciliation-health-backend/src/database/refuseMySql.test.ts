import { once } from 'node:events';
import { createServer } from 'node:net';
import { DatabaseManager } from '@backstage/backend-defaults/database';
import { mockServices } from '@backstage/backend-test-utils';
import { PLUGIN_ID } from 'backstage-plugin-reconciliation-health-common';
import { load } from 'js-yaml';
import { databases } from '../__testUtils__/databases';
import { openDatabase } from './openDatabase';

// In MySQL's place. Tables or a lock that a failed migration left there cannot matter if nobody connects.
const onConnection = jest.fn(socket => socket.destroy());
const server = createServer(onConnection);
const clients = [];

beforeAll(() => once(server.listen(0, '127.0.0.1'), 'listening'));
beforeEach(() => onConnection.mockClear());
afterEach(() => Promise.all(clients.splice(0).map(db => db.destroy())));
afterAll(() => once(server.close(), 'close'));

async function openOnMySql(settings) {
  const connection = {
    host: '127.0.0.1',
    port: server.address().port,
    user: 'mysql-user',
    password: 'mysql-password',
  };
  const config = mockServices.rootConfig({
    data: {
      backend: { database: { client: 'mysql2', connection, ...settings } },
    },
  });
  const service = DatabaseManager.fromConfig(config).forPlugin(PLUGIN_ID, {
    logger: mockServices.logger.mock(),
    lifecycle: mockServices.lifecycle.mock(),
  });
  clients.push(await service.getClient());
  return openDatabase(service);
}

const refusal = (settings = {}) =>
  openOnMySql({ ensureExists: false, ...settings }).then(
    () => 'It opened.',
    error => error.message,
  );

it.each([false, true])(
  'refuses MySQL before any query, with skipMigrations: %s',
  async skipMigrations => {
    const message = await refusal({ skipMigrations });
    expect(message).toContain('does not support MySQL');
    expect(message).not.toContain('mysql-password');
    expect(onConnection).not.toHaveBeenCalled();
  },
);

(databases.supports('POSTGRES_15') ? describe : describe.skip)(
  'with PostgreSQL',
  () => {
    it('opens with the config that the refusal gives', async () => {
      const postgres = await databases.init('POSTGRES_15');
      const [snippet] = /^backend:\n( .*\n)+/m.exec(await refusal());
      const filledIn = snippet.replace(
        /\$\{POSTGRES_(\w+)\}/g,
        (_, key) =>
          `'${postgres.client.connectionSettings[key.toLowerCase()]}'`,
      );

      await openOnMySql(load(filledIn).backend.database);
      expect(await postgres.schema.hasTable('findings')).toBe(true);
      expect(onConnection).not.toHaveBeenCalled();
    }, 60_000);
  },
);
