import type { AuthService } from '@backstage/backend-plugin-api';
import {
  CATALOG_FILTER_EXISTS,
  type EntityFilterQuery,
} from '@backstage/catalog-client';
import { stringifyEntityRef } from '@backstage/catalog-model';
import type { CatalogService } from '@backstage/plugin-catalog-node';
import { entityAnnotations } from 'backstage-plugin-reconciliation-health-common';
import type { Knex } from 'knex';
import { selectingAnnotations } from 'reconciliation-health-engine';
import type { Settings } from '../config/Settings';
import { ClaimedIdStore } from './ClaimedIdStore';
import { EntityStore } from './EntityStore';
import { inBatches } from '../database/inBatches';
import { EntityListing, listedFields } from './EntityListing';

const PAGE_SIZE = 500;
/** A catalog that has just started may not have processed its locations yet. */
const WARM_UP_MS = 5 * 60_000;
/** They go into a URL. */
const UIDS_PER_REQUEST = 50;

const annotated: EntityFilterQuery = selectingAnnotations.map(key => ({
  [`metadata.annotations.${key}`]: CATALOG_FILTER_EXISTS,
}));

export interface CatalogSyncOptions {
  auth: AuthService;
  catalog: CatalogService;
  db: Knex;
  settings: Settings;
  onChange(): void;
}

/** Copies the annotated entities into the store. A listing that fails, at any page, changes nothing. */
export class CatalogSync {
  private readonly store: EntityStore;
  private readonly startedAt = Date.now();
  /** Those that the catalog had at this replica's last look for new ones. */
  private uids?: Set<string>;

  constructor(private readonly options: CatalogSyncOptions) {
    this.store = new EntityStore(options.db);
  }

  async syncAll(): Promise<void> {
    const { db, settings } = this.options;
    const listedAtRevision = await this.store.revision();
    const { listing, claims, uids } = await this.list(annotated);
    this.uids = uids;
    await this.store.sync(listing.queries, {
      profiles: listing.profiles,
      listedAtRevision,
      removeMissing: Date.now() - this.startedAt > WARM_UP_MS,
    });
    await new ClaimedIdStore(db).sync(claims, {
      now: Date.now(),
      graceMs: settings.departedAfterMs,
      findExisting: refs => this.findExisting(refs),
    });
    await this.tellOfChanges(listedAtRevision);
  }

  /** Costs the catalog one count, unless that has changed. One that is added just as another goes waits for the next whole listing. */
  async syncNew(): Promise<void> {
    const { auth, catalog } = this.options;
    const credentials = await auth.getOwnServiceCredentials();
    const { totalItems } = await catalog.queryEntities(
      { filter: annotated, limit: 0 },
      { credentials },
    );
    if (totalItems === this.uids?.size) return;
    const facet = 'metadata.uid';
    const { facets } = await catalog.getEntityFacets(
      { filter: annotated, facets: [facet] },
      { credentials },
    );
    const uids = new Set(facets[facet]?.map(({ value }) => value));
    // A replica that has only just started leaves what is there already to the whole listing.
    const known = this.uids ?? uids;
    const fresh = [...uids].filter(uid => !known.has(uid));
    const listedAtRevision = await this.store.revision();
    for (let start = 0; start < fresh.length; start += UIDS_PER_REQUEST) {
      const { listing } = await this.list({
        [facet]: fresh.slice(start, start + UIDS_PER_REQUEST),
      });
      await this.store.sync(listing.queries, {
        profiles: listing.profiles,
        listedAtRevision,
        removeMissing: false,
        only: [...listing.queries.keys()],
      });
    }
    this.uids = uids;
    await this.tellOfChanges(listedAtRevision);
  }

  private async tellOfChanges(since: number): Promise<void> {
    if ((await this.store.revision()) !== since) this.options.onChange();
  }

  private async findExisting(refs: string[]): Promise<Set<string>> {
    const { auth, catalog } = this.options;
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

  private async list(filter: EntityFilterQuery) {
    const { auth, catalog, settings } = this.options;
    const credentials = await auth.getOwnServiceCredentials();
    const common = { limit: PAGE_SIZE, fields: listedFields };
    const listing = new EntityListing(settings);
    const claims = new Map<string, string>();
    const uids = new Set<string>();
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
        uids.add(entity.metadata.uid ?? stringifyEntityRef(entity));
        listing.add(entity);
      }
      cursor = page.pageInfo.nextCursor;
    } while (cursor);
    await listing.lookUpDependencies(this.options);
    return { listing, claims, uids };
  }
}
