import { randomBytes } from 'node:crypto';
import { join } from 'node:path';
import {
  Health,
  PLUGIN_ID,
} from 'backstage-plugin-reconciliation-health-common';
import { type Knex, knex } from 'knex';
import { Component } from './fleet/naming';

const RESULT_TABLES = ['findings', 'entity_findings', 'reports'];

/** Where one backend's databases are: on a PostgreSQL server under a prefix, or in a folder of SQLite files. */
export type DatabaseAddress =
  | { postgres: string; prefix: string }
  | { directory: string };

export function newDatabasesOn(postgres: string): DatabaseAddress {
  return { postgres, prefix: `bench_${randomBytes(4).toString('hex')}_` };
}

/** A look into our plugin's database. */
export class PluginDatabase {
  /** For `backend.database`. */
  readonly config: object;
  readonly db: Knex;

  constructor(address: DatabaseAddress) {
    if ('directory' in address) {
      const client = 'better-sqlite3';
      const filename = 'plugin.sqlite';
      this.config = {
        plugin: { [PLUGIN_ID]: { connection: { ...address, filename } } },
      };
      this.db = knex({
        client,
        connection: { filename: join(address.directory, filename) },
        useNullAsDefault: true,
      });
      return;
    }
    const { postgres, prefix } = address;
    const {
      hostname: host,
      port,
      username: user,
      password,
    } = new URL(postgres);
    const connection = { host, port: Number(port), user, password };
    this.config = { client: 'pg', prefix, connection };
    this.db = knex({
      client: 'pg',
      connection: { ...connection, database: prefix + PLUGIN_ID },
      // Connecting fails until the backend has created the database.
      log: { warn() {} },
    });
  }

  async count(table: string, where: object = {}): Promise<number> {
    const [{ count }] = await this.db(table).where(where).count({ count: '*' });
    return Number(count);
  }

  async hasHealth({ name }: Component, health: Health): Promise<boolean> {
    return (
      (await this.count('reports', {
        entity_ref: `component:default/${name}`,
        health,
      })) > 0
    );
  }

  /** Whether a scan for all the stored entities has been committed. */
  async isScanned(): Promise<boolean> {
    const scanned = await this.db('clusters')
      .whereNotNull('observed_at')
      .where('entities_revision', this.db('entities_revision').max('revision'))
      .first('name');
    return Boolean(scanned);
  }

  async observedAt(): Promise<number> {
    return Number((await this.db('clusters').first()).observed_at);
  }

  /** PostgreSQL gives a row a new version at each write, even of the same values. */
  async rowVersions(): Promise<Set<string>> {
    const versions = new Set<string>();
    for (const table of RESULT_TABLES) {
      for (const { ctid, xmin } of await this.db(table).select('ctid', 'xmin'))
        versions.add(`${table} ${ctid} ${xmin}`);
    }
    return versions;
  }

  close(): Promise<void> {
    return this.db.destroy();
  }
}
