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
import { identifyIfUser } from '../access/Caller';
import type { MayRead } from '../access/unveil';
import { derive, type Visible } from '../access/Visible';
import { standingOf } from '../clusters/standingOf';
import { environmentNamed } from '../config/environmentNamed';
import type { PluginContext } from '../health/PluginContext';
import { findingFilter, rowFilter, toRefs } from './filters';
import type { IndexSnapshot, OverviewIndex } from './OverviewIndex';
import { rowAsSeen, rowIn, type OverviewRow } from './OverviewRow';
import { readTrend } from './readTrend';
import { refreshEntities } from './refreshEntities';
import { rowOrdering } from './rowOrdering';
import { withChildGroups } from './withChildGroups';

export interface Selected extends IndexSnapshot {
  /** Of any entity, whether or not it matches. */
  mayRead: MayRead;
}

/** The overview as one caller may see it. */
export class OverviewReader {
  constructor(
    private readonly options: Pick<
      PluginContext,
      'auth' | 'catalog' | 'db' | 'filter' | 'settings' | 'userInfo'
    > & { index: OverviewIndex },
  ) {}

  /** The only way to rows: those that the caller may read and that match. */
  async select(
    query: OverviewFilter,
    credentials: BackstageCredentials,
  ): Promise<Visible<Selected>> {
    const { catalog, filter, index } = this.options;
    this.checkEnvironments(query);
    const { environment = [] } = query;
    const user = query.mine
      ? await identifyIfUser(this.options, credentials)
      : undefined;
    const groups = toRefs('owner', 'group', query.owner);
    const owner =
      groups && query.childGroups
        ? await withChildGroups(catalog, groups, credentials)
        : groups;
    const matches = rowFilter({ ...query, owner }, user?.ownershipRefs ?? []);
    const isWanted =
      query.code?.length || query.cause || query.cluster?.length
        ? findingFilter(query)
        : undefined;
    const snapshot = await index.read();
    return derive(
      await filter.rows(credentials, snapshot.rows),
      ({ rows, mayRead }) => ({
        ...snapshot,
        mayRead,
        // A filter must see only what the caller would, or it would confirm a guess.
        rows: (environment.length > 0
          ? rows.flatMap(row => rowIn(environment, row) ?? [])
          : rows
        )
          .map(row => rowAsSeen(row, mayRead, isWanted))
          .filter(matches),
      }),
    );
  }

  /** A misspelt name would read as an environment in which all is well. */
  checkEnvironments({ environment = [] }: OverviewFilter): void {
    for (const name of environment)
      environmentNamed(this.options.settings.environments, name);
  }

  /** The page's entities are checked against the catalog, so that none shows the health of its old annotations. */
  async page(
    query: OverviewQuery,
    credentials: BackstageCredentials,
  ): Promise<Visible<Overview>> {
    const read = async () =>
      derive(await this.select(query, credentials), ({ rows }) => ({
        ...rowOrdering(query).page(rows, query),
        totals: count(rows),
        staleClusters: staleClustersOf(rows),
      }));
    let page = await read();
    const entities = page.items.map(({ entity }) => entity);
    if (await refreshEntities(this.options, entities)) page = await read();
    return derive(page, ({ items, ...rest }) => ({
      ...rest,
      items: items.map(({ item }) => item),
    }));
  }

  async all(
    query: OverviewQuery,
    credentials: BackstageCredentials,
  ): Promise<Visible<OverviewItem[]>> {
    return derive(await this.select(query, credentials), ({ rows }) =>
      rowOrdering(query)
        .sort(rows)
        .map(({ item }) => item),
    );
  }

  async facets(
    credentials: BackstageCredentials,
  ): Promise<Visible<OverviewFacets>> {
    const environment = this.options.settings.environments.map(
      ({ name }) => name,
    );
    return derive(await this.select({}, credentials), selected => ({
      ...facetsOf(selected),
      ...(environment.length > 0 && { environment }),
    }));
  }

  async trend(
    query: OverviewFilter & { days?: number },
    credentials: BackstageCredentials,
  ): Promise<Visible<OverviewTrend>> {
    return derive(await this.select(query, credentials), selected =>
      readTrend(this.options, selected, query),
    );
  }

  async clusters(
    credentials: BackstageCredentials,
  ): Promise<Visible<ClusterScanList>> {
    const { filter, index } = this.options;
    const { clusters, staleClusters } = await index.read();
    const all = clusters.map(cluster => ({
      name: cluster.name,
      observedAt:
        cluster.observedAt === undefined
          ? null
          : new Date(cluster.observedAt).toISOString(),
      stale: staleClusters.has(cluster.name),
      ...standingOf(cluster),
      blindSpots: cluster.notChecked,
    }));
    return derive(await filter.clusters(credentials, all), items => ({
      items,
    }));
  }
}

function facetsOf({ rows }: IndexSnapshot): OverviewFacets {
  const valuesOf = (read: (row: OverviewRow) => string | string[]) =>
    [...new Set(rows.flatMap(read))].sort();
  return {
    owner: valuesOf(({ entity }) => entity.owners),
    system: valuesOf(({ entity }) => entity.system ?? []),
    cluster: valuesOf(({ item }) => item.clusters.map(({ name }) => name)),
    code: valuesOf(({ findings }) => findings.map(({ code }) => code)),
  };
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

function staleClustersOf(rows: readonly OverviewRow[]): string[] {
  const names = new Set<string>();
  for (const { item } of rows)
    for (const { name, stale } of item.clusters) if (stale) names.add(name);
  return [...names].sort();
}
