import pLimit from 'p-limit';
import {
  type ClusterObject,
  type GroupKind,
  type KindCoverage,
  kindKey,
  listingOf,
  type NotChecked,
  type Snapshot,
} from 'reconciliation-health-engine';
import type { ClusterConnection } from '../connection/ClusterConnection';
import { statusOf } from '../connection/failures';
import type { ApiDiscovery } from '../read/ApiDiscovery';
import { type Collection, describeFailure } from '../read/Collection';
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
  /** By kind, then by namespace. No namespace means the whole cluster. */
  private readonly reads = new Map<
    string,
    { kind: GroupKind; scopes: Map<string | undefined, Promise<Read>> }
  >();
  private readonly unlisted = new Map<string, KindCoverage>();
  private readonly surveys = new Map<string, NotChecked[]>();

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
    const location = await this.discovery.locate(withKnownVersions(kind));
    if (location.state !== 'served') {
      const coverage = coverageOfUnlisted(kind, location);
      this.unlisted.set(kindKey(kind), coverage);
      return coverage.reason;
    }
    const { served } = location;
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

  async survey(namespace: string): Promise<void> {
    if (this.surveys.has(namespace)) return;
    const { kinds, gaps } = await this.discovery.namespacedKinds();
    await Promise.all(
      kinds.map(async kind => {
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
    for (const { kind, scopes } of this.reads.values()) {
      const reads = await Promise.all(scopes.values());
      const whole = reads.find(
        read => read.namespace === undefined && !read.reason,
      );
      objects.push(whole?.objects ?? reads.flatMap(read => read.objects));
      coverage.push({
        ...coverageOfReads(kind, reads),
        servedAs: await this.discovery.apiVersionsOf(kind),
      });
    }
    return {
      objects: objects.flat(),
      coverage,
      surveys: new Map(this.surveys),
    };
  }

  private listOnce(collection: Collection): Promise<Read> {
    const key = kindKey(collection);
    const entry = this.reads.get(key) ?? {
      kind: collection,
      scopes: new Map<string | undefined, Promise<Read>>(),
    };
    const read =
      entry.scopes.get(collection.namespace) ??
      this.inTurn(() => this.list(collection));
    entry.scopes.set(collection.namespace, read);
    this.reads.set(key, entry);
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
      return {
        namespace,
        objects: [],
        reason,
        forbidden: statusOf(error) === 403,
      };
    }
  }
}
