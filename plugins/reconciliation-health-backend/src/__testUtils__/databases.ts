import { mockServices, TestDatabases } from '@backstage/backend-test-utils';
import { openDatabase } from '../database/openDatabase';

export const databases = TestDatabases.create({
  ids: ['SQLITE_3', 'POSTGRES_15'],
  disableDocker: true,
});

export async function migratedDatabase(id) {
  return openDatabase(
    mockServices.database({ knex: await databases.init(id) }),
  );
}
