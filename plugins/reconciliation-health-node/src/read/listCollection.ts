import { type ClusterObject, listingOf } from 'reconciliation-health-engine';
import type { ClusterConnection } from '../connection/ClusterConnection';
import { ClusterRequestError } from '../connection/ClusterRequestError';
import { statusOf } from '../connection/failures';
import { ownTurn } from '../connection/ownTurn';
import { requestJson } from '../connection/requestJson';
import {
  type Collection,
  collectionPath,
  headersFor,
  slimItem,
} from './Collection';
import type { ObjectQuota } from './ObjectQuota';

export const maxParallelLists = 8;
const maxAttempts = 3;
const itemsPerTurn = 125;

interface Page {
  metadata?: { resourceVersion?: string; continue?: string };
  items?: object[] | null;
}

interface Bounds {
  quota: ObjectQuota;
  signal: AbortSignal;
}

export interface Listing {
  objects: Map<string, ClusterObject>;
  resourceVersion: string;
}

/** Gives all of a collection or throws: half a list would make the rest look absent. */
export async function listCollection(
  connection: ClusterConnection,
  collection: Collection,
  bounds: Bounds,
): Promise<Listing> {
  for (let attempt = 1; ; attempt++) {
    try {
      return await listPages(connection, collection, bounds);
    } catch (error) {
      const continuationExpired = statusOf(error) === 410;
      if (!continuationExpired || attempt === maxAttempts) throw error;
    }
  }
}

async function listPages(
  connection: ClusterConnection,
  collection: Collection,
  { quota, signal }: Bounds,
): Promise<Listing> {
  // Parsing a page blocks the process.
  const isBulky = listingOf(collection).bulky && !collection.metadataOnly;
  const limit = isBulky ? '25' : '500';
  const fetchPage = (query: Record<string, string>) =>
    requestJson<Page | null>(connection, {
      path: collectionPath(collection, { limit, ...query }),
      headers: headersFor(collection, 'list'),
      signal,
    });

  const objects = new Map<string, ClusterObject>();
  for (let fetching = fetchPage({}); ; ) {
    const page = await fetching;
    if (!page?.metadata || page.items === undefined) {
      throw new ClusterRequestError('The answer is not a list.');
    }
    const { continue: next, resourceVersion = '' } = page.metadata;
    if (next) {
      // The server works on the next page meanwhile. Its failure is met above, if we get there.
      fetching = fetchPage({ continue: next });
      fetching.catch(() => {});
    }
    const items = page.items ?? [];
    const isLong = items.length > itemsPerTurn;
    while (items.length > 0) {
      if (isLong) await ownTurn();
      for (const item of items.splice(0, itemsPerTurn)) {
        const object = slimItem(item, collection);
        if (object) objects.set(object.key, object);
      }
    }
    quota.hold(collection, objects.size);
    if (!next) return { objects, resourceVersion };
  }
}
