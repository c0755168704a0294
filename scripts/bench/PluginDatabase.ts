import { randomBytes } from 'node:crypto';
import { PLUGIN_ID } from 'backstage-plugin-reconciliation-health-common';
import { type Knex, knex } from 'knex';

const RESULT_TABLES = ['findings', 'entity_findings', 'reports'];

/** New databases for one backend, and a look into our plugin's. */
export class PluginDatabase {
  /** For `backend.database`. */
  readonly config: object;
  private readonly db: Knex;

  constructor(postgres: string) {
    const prefix = `bench_${randomBytes(4).toString('hex')}_`;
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
    const [{ count }] = await this.db(table).where(where).count();
    return Number(count);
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
