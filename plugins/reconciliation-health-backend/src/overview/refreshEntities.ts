import type { AuthService } from '@backstage/backend-plugin-api';
import type { CatalogService } from '@backstage/plugin-catalog-node';
import type { Knex } from 'knex';
import type { Settings } from '../config/Settings';
import { EntityStore } from '../entities/EntityStore';
import { EntityListing, listedFields } from '../entities/EntityListing';
import { getEntities } from '../entities/getEntities';
import type { IndexedEntity } from './IndexedEntity';

/** Stores what the catalog says now of a few entities, ahead of the next full sync. Returns whether any differed. */
export async function refreshEntities(
  services: {
    auth: AuthService;
    catalog: CatalogService;
    db: Knex;
    settings: Settings;
  },
  known: IndexedEntity[],
): Promise<boolean> {
  if (known.length === 0) return false;
  const store = new EntityStore(services.db);
  const listedAtRevision = await store.revision();
  const entityRefs = known.map(({ ref }) => ref);
  const entities = await getEntities(
    services.catalog,
    { entityRefs, fields: listedFields },
    await services.auth.getOwnServiceCredentials(),
  );

  const listing = new EntityListing(services.settings);
  for (const entity of entities) if (entity) listing.add(entity);
  const { queries, profiles } = listing;
  const isCurrent = ({ ref, version }: IndexedEntity) =>
    profiles.has(ref) && profiles.get(ref)?.version === version;
  if (known.every(isCurrent)) return false;

  await listing.lookUpDependencies(services);
  await store.sync(queries, {
    profiles,
    listedAtRevision,
    removeMissing: false,
    only: entityRefs,
  });
  return true;
}
