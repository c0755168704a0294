import type {
  AuthService,
  LoggerService,
  SchedulerService,
} from '@backstage/backend-plugin-api';
import { CATALOG_FILTER_EXISTS } from '@backstage/catalog-client';
import { stringifyEntityRef } from '@backstage/catalog-model';
import type { CatalogService } from '@backstage/plugin-catalog-node';
import { entityAnnotations } from 'backstage-plugin-reconciliation-health-common';
import type { Knex } from 'knex';
import type { Settings } from '../config/Settings';
import { ClaimedIdStore } from './ClaimedIdStore';
import { EntityStore } from './EntityStore';
import { inBatches } from '../database/inBatches';
import { describeError } from '../util/describeError';
import { EntityListing, listedFields } from './EntityListing';
import { selectingAnnotations } from './readEntityQuery';

const PAGE_SIZE = 500;
/** A catalog that has just started may not have processed its locations yet. */
const WARM_UP_MS = 5 * 60_000;

interface Options {
  auth: AuthService;
  catalog: CatalogService;
  db: Knex;
  logger: LoggerService;
  scheduler: SchedulerService;
  settings: Settings;
}

/** Copies the annotated entities into the store. A listing that fails, at any page, changes nothing. */
export async function scheduleCatalogSync(options: Options): Promise<void> {
  const store = new EntityStore(options.db);
  const startedAt = Date.now();
  await options.scheduler.scheduleTask({
    id: 'sync-entities',
    frequency: { minutes: 1 },
    timeout: { minutes: 5 },
    async fn() {
      try {
        const listedAtRevision = await store.revision();
        const { listing, claims } = await listEntities(options);
        await store.sync(listing.queries, {
          profiles: listing.profiles,
          listedAtRevision,
          removeMissing: Date.now() - startedAt > WARM_UP_MS,
        });
        await new ClaimedIdStore(options.db).sync(claims, {
          now: Date.now(),
          graceMs: options.settings.departedAfterMs,
          findExisting: refs => findExisting(options, refs),
        });
      } catch (error) {
        options.logger.warn(
          `Keeping the last known entities: ${describeError(error)}`,
        );
      }
    },
  });
}

async function findExisting({ auth, catalog }: Options, refs: string[]) {
  const credentials = await auth.getOwnServiceCredentials();
  const existing = new Set<string>();
  await inBatches(refs, async entityRefs => {
    const { items } = await catalog.getEntitiesByRefs(
      { entityRefs, fields: ['kind'] },
      { credentials },
    );
    entityRefs
      .filter((_, index) => items[index])
      .forEach(ref => existing.add(ref));
  });
  return existing;
}

async function listEntities({ auth, catalog, settings }: Options) {
  const credentials = await auth.getOwnServiceCredentials();
  const common = { limit: PAGE_SIZE, fields: listedFields };
  const filter = selectingAnnotations.map(key => ({
    [`metadata.annotations.${key}`]: CATALOG_FILTER_EXISTS,
  }));

  const listing = new EntityListing(settings);
  const claims = new Map<string, string>();
  let cursor: string | undefined;
  do {
    const page = await catalog.queryEntities(
      cursor ? { ...common, cursor } : { ...common, filter },
      { credentials },
    );
    for (const entity of page.items) {
      const id =
        entity.metadata.annotations?.[entityAnnotations.kubernetesId]?.trim();
      if (id) claims.set(id, stringifyEntityRef(entity));
      listing.add(entity);
    }
    cursor = page.pageInfo.nextCursor;
  } while (cursor);
  return { listing, claims };
}
