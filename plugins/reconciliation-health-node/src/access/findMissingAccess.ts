import { setMaxListeners } from 'node:events';
import pLimit from 'p-limit';
import type { Access } from 'reconciliation-health-engine';
import type { ClusterConnection } from '../connection/ClusterConnection';
import { ApiDiscovery } from '../read/ApiDiscovery';
import { maxParallelLists } from '../read/listCollection';
import { AccessReviews } from './AccessReviews';

const discoveryTimeoutMs = 15_000;

/** Under the cluster's own name for its kind. Gives nothing for what the cluster does not serve. */
async function asServed<T extends Access>(
  discovery: ApiDiscovery,
  access: T,
): Promise<T | undefined> {
  const { group, kind, resource } = access;
  if (!kind) return group === '*' || discovery.has(group) ? access : undefined;
  const location = await discovery.locate({ group, kind });
  if (location.state === 'not-served') return undefined;
  if (location.state === 'not-read') return access;
  const { plural, namespaced } = location.served;
  // An inventory can give a namespace to a kind that has none. A request for one Namespace counts as made in it.
  const isInNamespace = namespaced || (group === '' && kind === 'Namespace');
  return {
    ...access,
    resource: resource.replace(/^[^/]*/, plural),
    ...(!isInNamespace && access.namespace && { namespace: undefined }),
  };
}

/**
 * Asks a cluster which of these its credential may not do. It stores nothing there. A kind that the cluster does not
 * serve is never missing. Throws a `ClusterRequestError` if the cluster gives no review.
 * @public
 */
export async function findMissingAccess<T extends Access>(
  connection: ClusterConnection,
  wanted: readonly T[],
  options: { signal?: AbortSignal } = {},
): Promise<T[]> {
  if (wanted.length === 0) return [];
  const ended = new AbortController();
  const signal = AbortSignal.any([options.signal ?? [], ended.signal].flat());
  setMaxListeners(0, signal);
  const inTurn = pLimit(maxParallelLists);
  try {
    const discovery = await ApiDiscovery.fetch(
      connection,
      { signal, timeoutMs: discoveryTimeoutMs },
      { aggregated: true },
    );
    const reviews = new AccessReviews(connection, signal, inTurn);
    const missing = await Promise.all(
      wanted.map(async one => {
        const access = await asServed(discovery, one);
        return access && !(await reviews.allow(access)) ? [access] : [];
      }),
    );
    return missing.flat();
  } finally {
    inTurn.clearQueue();
    ended.abort();
  }
}
