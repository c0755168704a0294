import {
  type DatabaseService,
  resolvePackagePath,
} from '@backstage/backend-plugin-api';
import type { Knex } from 'knex';
import { cleanStoredText } from './cleanStoredText';
import { refuseMySql } from './refuseMySql';

export const migrationsDirectory = resolvePackagePath(
  'backstage-plugin-reconciliation-health-backend',
  'migrations',
);

export async function openDatabase(database: DatabaseService): Promise<Knex> {
  const db = await database.getClient();
  refuseMySql(db);
  if (!database.migrations?.skip) {
    await db.migrate.latest({ directory: migrationsDirectory });
  }
  // Before anything is served or sent.
  await cleanStoredText(db);
  return db;
}
