import type { BackstageCredentials } from '@backstage/backend-plugin-api';
import type {
  ClusterScanList,
  Overview,
  OverviewFacets,
  OverviewFilter,
  OverviewItem,
  OverviewQuery,
  OverviewTotals,
  OverviewTrend,
} from 'backstage-plugin-reconciliation-health-common';
import { identifyUser } from '../access/Caller';
import type { PluginContext } from '../health/PluginContext';
import { rowFilter } from './filters';
import type { OverviewAccess } from './OverviewAccess';
import type { IndexSnapshot, OverviewIndex } from './OverviewIndex';
import type { OverviewRow } from './OverviewRow';
import { readTrend } from './readTrend';
import { refreshEntities } from './refreshEntities';
import { rowOrdering } from './rowOrdering';

/** The overview as one caller may see it. */
export class OverviewReader {
  constructor(
    private readonly options: Pick<
      PluginContext,
      'auth' | 'catalog' | 'db' | 'settings' | 'userInfo'
    > & { access: OverviewAccess; index: OverviewIndex },
  ) {}

  /** The only way to rows: those that the caller may read and that match. */
  async select(
    filter: OverviewFilter,
    credentials: BackstageCredentials,
  ): Promise<IndexSnapshot> {
    const { access, auth, index } = this.options;
    const user =
      filter.mine && auth.isPrincipal(credentials, 'user')
        ? await identifyUser(this.options, credentials)
        : undefined;
    const matches = rowFilter(filter, user?.ownershipRefs ?? []);
    const snapshot = await index.read();
    const readable = await access.readable(snapshot.rows, credentials);
    return { ...snapshot, rows: readable.filter(matches) };
  }

  /** The page's entities are checked against the catalog, so that none shows the health of its old annotations. */
  async page(
    query: OverviewQuery,
    credentials: BackstageCredentials,
  ): Promise<Overview> {
    const read = async () => {
      const { rows } = await this.select(query, credentials);
      return { ...rowOrdering(query).page(rows, query), totals: count(rows) };
    };
    let page = await read();
    const entities = page.items.map(({ entity }) => entity);
    if (await refreshEntities(this.options, entities)) page = await read();
    return { ...page, items: page.items.map(({ item }) => item) };
  }

  async all(
    query: OverviewQuery,
    credentials: BackstageCredentials,
  ): Promise<OverviewItem[]> {
    const { rows } = await this.select(query, credentials);
    return rowOrdering(query)
      .sort(rows)
      .map(({ item }) => item);
  }

  async facets(credentials: BackstageCredentials): Promise<OverviewFacets> {
    const { rows } = await this.select({}, credentials);
    const valuesOf = (read: (row: OverviewRow) => string | string[]) =>
      [...new Set(rows.flatMap(read))].sort();
    return {
      owner: valuesOf(({ entity }) => entity.owners),
      system: valuesOf(({ entity }) => entity.system ?? []),
      cluster: valuesOf(({ item }) => item.clusters.map(({ name }) => name)),
      code: valuesOf(({ findings }) => findings.map(({ code }) => code)),
    };
  }

  async trend(
    query: OverviewFilter & { days?: number },
    credentials: BackstageCredentials,
  ): Promise<OverviewTrend> {
    return readTrend(
      this.options,
      await this.select(query, credentials),
      query,
    );
  }

  /** Errors and blind spots can name any namespace, so they need the platform permission. */
  async clusters(credentials: BackstageCredentials): Promise<ClusterScanList> {
    const { access, index } = this.options;
    const hasDetails = await access.hasPlatformView(credentials);
    if (!hasDetails) await access.decide(credentials);
    const { clusters, staleClusters } = await index.read();
    return {
      items: clusters.map(({ name, observedAt, ...cluster }) => ({
        name,
        observedAt:
          observedAt === undefined ? null : new Date(observedAt).toISOString(),
        stale: staleClusters.has(name),
        scannable: cluster.unscannableReason === undefined,
        ...(hasDetails && {
          error: cluster.unscannableReason ?? cluster.error,
          blindSpots: cluster.notChecked,
        }),
      })),
    };
  }
}

function count(rows: readonly OverviewRow[]): OverviewTotals {
  const byHealth = {
    healthy: 0,
    progressing: 0,
    degraded: 0,
    suspended: 0,
    deleting: 0,
    unknown: 0,
  };
  for (const { item } of rows) byHealth[item.health] += 1;
  return { entities: rows.length, byHealth };
}
