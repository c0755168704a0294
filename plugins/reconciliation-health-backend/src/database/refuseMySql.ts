import type { Knex } from 'knex';

// Backstage's PostgreSQL connector starts from the base connection even when the client differs. It would look for
// the database on the MySQL server, and fill any gap with that server's settings.
const MESSAGE = `Reconciliation Health does not support MySQL or MariaDB. Create a PostgreSQL database for this plugin, and add this to your app-config. Your other plugins stay on MySQL.

backend:
  database:
    plugin:
      reconciliation-health:
        client: pg
        ensureExists: false
        connection:
          host: \${POSTGRES_HOST}
          port: \${POSTGRES_PORT}
          user: \${POSTGRES_USER}
          password: \${POSTGRES_PASSWORD}
          database: \${POSTGRES_DATABASE}

Give every one of these keys, and also ssl if your MySQL connection has it: Backstage may take a missing key from that connection. The backend needs the package pg. This plugin has no data in MySQL, so there is nothing to move.`;

export function refuseMySql(db: Knex): void {
  // The clients mysql and mysql2 share this dialect.
  if (db.client.dialect === 'mysql') throw new Error(MESSAGE);
}
