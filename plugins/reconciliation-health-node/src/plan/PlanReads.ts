import pLimit from 'p-limit';
import {
  type Access,
  isCustomKind,
  kindKey,
  listingOf,
  type ClusterObject,
  type GroupKind,
  type KindCoverage,
  type NotChecked,
  type Snapshot,
} from 'reconciliation-health-engine';
import type { ClusterConnection } from '../connection/ClusterConnection';
import { statusOf } from '../connection/failures';
import type { ApiDiscovery } from '../read/ApiDiscovery';
import {
  describeFailure,
  ServedKind,
  type Collection,
} from '../read/Collection';
import {
  coverageOfReads,
  coverageOfUnlisted,
  type ReadOutcome,
} from '../read/coverage';
import { listCollection, maxParallelLists } from '../read/listCollection';
import { ObjectQuota } from '../read/ObjectQuota';
import { withKnownVersions } from '../read/withKnownVersions';

interface Read extends ReadOutcome {
  objects: ClusterObject[];
  forbidden?: boolean;
}

interface KindReads {
  kind: GroupKind;
  /** By namespace. None means the whole cluster. */
  scopes: Map<string | undefined, Promise<Read>>;
  /** By label selector. */
  searches: Map<string, Promise<Read>>;
}

/** The lists that make up a collection. An object of a later one takes the place of an earlier one's. */
function listsOf(collection: Collection): Collection[] {
  const { metadataOnly, inFullWhere } = listingOf(collection);
  if (!metadataOnly) return [collection];
  return [
    { ...collection, metadataOnly },
    ...(inFullWhere ? [{ ...collection, fieldSelector: inFullWhere }] : []),
  ];
}

/** What has been read for one decision. Each collection is listed once. */
export class PlanReads {
  private readonly inTurn = pLimit(maxParallelLists);
  private readonly quota = new ObjectQuota();
  private readonly reads = new Map<string, KindReads>();
  private readonly unlisted = new Map<string, KindCoverage>();
  private readonly surveys = new Map<string, NotChecked[]>();
  private readonly forbidden: Access[] = [];

  constructor(
    private readonly connection: ClusterConnection,
    private readonly discovery: ApiDiscovery,
    private readonly signal: AbortSignal,
  ) {}

  /** Gives the reason if the read failed. The fallback is for a cluster-wide list that is forbidden. */
  async read(
    kind: GroupKind,
    namespace?: string,
    fallback: readonly string[] = [],
  ): Promise<string | undefined> {
    const served = await this.locate(kind);
    if (!served) return this.unlisted.get(kindKey(kind))?.reason;
    if (served.namespaced && namespace !== undefined) {
      const whole = await this.reads.get(kindKey(kind))?.scopes.get(undefined);
      if (whole && !whole.reason) return undefined;
      return (await this.listOnce({ ...served, namespace })).reason;
    }
    const { reason, forbidden } = await this.listOnce(served);
    if (forbidden && served.namespaced)
      await Promise.all(fallback.map(name => this.read(kind, name)));
    return reason;
  }

  /** Reads those that match, in the whole cluster. */
  async search(kind: GroupKind, labelSelector: string): Promise<void> {
    const served = await this.locate(kind);
    if (!served) return;
    const { searches } = this.readsOf(served);
    const read =
      searches.get(labelSelector) ??
      this.inTurn(() =>
        this.list({
          ...served,
          labelSelector: [served.labelSelector ?? [], labelSelector]
            .flat()
            .join(','),
        }),
      );
    searches.set(labelSelector, read);
    await read;
  }

  /** With `customKinds`, other custom kinds are left out. */
  async survey(
    namespace: string,
    customKinds?: readonly string[],
  ): Promise<void> {
    if (this.surveys.has(namespace)) return;
    const { kinds, gaps } = await this.discovery.namespacedKinds();
    await Promise.all(
      kinds.map(async kind => {
        if (
          customKinds &&
          isCustomKind(kind) &&
          !customKinds.includes(kindKey(kind))
        )
          return;
        const reason = await this.read(kind, namespace);
        if (reason && kindKey(kind) !== '/Event')
          gaps.push({ kind: kind.kind, reason });
      }),
    );
    this.surveys.set(
      namespace,
      gaps.sort((a, b) => a.kind.localeCompare(b.kind)),
    );
  }

  async snapshot(): Promise<Snapshot> {
    const objects: ClusterObject[][] = [];
    const coverage = [...this.unlisted.values()];
    for (const { kind, scopes, searches } of this.reads.values()) {
      const reads = await Promise.all(scopes.values());
      const found = await Promise.all(searches.values());
      const covered = coverageOfReads(kind, [
        ...reads,
        ...found.filter(({ reason }) => reason),
      ]);
      const { namespaces } = covered;
      const whole = reads.find(
        read => read.namespace === undefined && !read.reason,
      );
      objects.push(
        whole?.objects ?? [
          ...reads.flatMap(read => read.objects),
          ...found
            .flatMap(read => read.objects)
            .filter(({ namespace = '' }) => !namespaces.includes(namespace)),
        ],
      );
      coverage.push({
        ...covered,
        ...(searches.size > 0 && {
          searchedBy: [...searches.keys()].filter((_, at) => !found[at].reason),
        }),
        servedAs: await this.discovery.apiVersionsOf(kind),
      });
    }
    return {
      objects: objects.flat(),
      coverage,
      surveys: new Map(this.surveys),
      ...(this.forbidden.length > 0 && { forbidden: [...this.forbidden] }),
    };
  }

  private async locate(kind: GroupKind): Promise<ServedKind | undefined> {
    const location = await this.discovery.locate(withKnownVersions(kind));
    if (location.state === 'served') return location.served;
    this.unlisted.set(kindKey(kind), coverageOfUnlisted(kind, location));
    return undefined;
  }

  private readsOf(kind: GroupKind): KindReads {
    const reads = this.reads.get(kindKey(kind)) ?? {
      kind,
      scopes: new Map(),
      searches: new Map(),
    };
    this.reads.set(kindKey(kind), reads);
    return reads;
  }

  private listOnce(collection: Collection): Promise<Read> {
    const { scopes } = this.readsOf(collection);
    const read =
      scopes.get(collection.namespace) ??
      this.inTurn(() => this.list(collection));
    scopes.set(collection.namespace, read);
    return read;
  }

  private async list(collection: Collection): Promise<Read> {
    const { namespace } = collection;
    const objects = new Map<string, ClusterObject>();
    try {
      for (const part of listsOf({ ...collection, isForPlan: true })) {
        const listing = await listCollection(this.connection, part, {
          quota: this.quota,
          signal: this.signal,
        });
        listing.objects.forEach((object, key) => objects.set(key, object));
      }
      return { namespace, objects: [...objects.values()] };
    } catch (error) {
      const reason = describeFailure(error, 'list', collection);
      const forbidden = statusOf(error) === 403;
      const { group, kind, plural: resource } = collection;
      if (forbidden)
        this.forbidden.push({ verb: 'list', group, kind, resource, namespace });
      return { namespace, objects: [], reason, forbidden };
    }
  }
}
