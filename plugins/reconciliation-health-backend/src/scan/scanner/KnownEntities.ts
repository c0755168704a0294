import {
  Observations,
  Removal,
  TrackedMap,
  toSelection,
} from 'reconciliation-health-engine';
import { StoredEntity, toStoredEntity } from '../../entities/StoredEntity';
import { Changes } from '../store/ScanChanges';
import { ScanHost } from './ScanHost';

/** By entity ref, newest first. */
export type RemovalsInCluster = ReadonlyMap<string, readonly Removal[]>;

type Tracked<Name extends keyof Observations> = NonNullable<
  Observations[Name]
> extends ReadonlyMap<string, infer V>
  ? TrackedMap<string, V>
  : never;

/** The catalog's entities as one scanner knows them, and what it knows of those that have been removed. */
export class KnownEntities {
  revision = 0;
  /** Where to look if the cluster may not be read as a whole. */
  namespaces: string[] = [];
  readonly departed: Tracked<'departedEntities'> = new TrackedMap();
  readonly removals: Tracked<'removals'> = new TrackedMap();
  private readonly items = new Map<string, StoredEntity>();
  private changes = new Map<string, StoredEntity | undefined>();
  private wanted = 0;
  private removed: RemovalsInCluster = new Map();
  private isBehind = false;

  constructor(
    private readonly host: Pick<ScanHost, 'readEntities'>,
    private readonly cluster: string,
  ) {}

  noteRevision(revision: number): void {
    this.wanted = revision;
  }

  noteRemovals(removals: RemovalsInCluster): void {
    this.removed = removals;
    this.isBehind = true;
  }

  all(): Changes<StoredEntity> {
    return this.items;
  }

  /** Since the last call. */
  takeChanges(): Changes<StoredEntity> {
    const { changes } = this;
    this.changes = new Map();
    return changes;
  }

  async refresh(): Promise<void> {
    if (this.wanted > this.revision) await this.read(this.revision);
    if (!this.isBehind) return;
    this.isBehind = false;
    this.removals.replace(
      new Map(
        [...this.removed].map(([entityRef, removals]) => {
          const query = this.items.get(entityRef)?.query;
          return [
            entityRef,
            { removals, selection: query && toSelection(query) },
          ];
        }),
      ),
    );
  }

  private async read(since: number): Promise<void> {
    const { revision, rows, count, departed } = await this.host.readEntities(
      since,
    );
    const listed = new Set(rows.map(row => row.entity_ref));
    for (const entityRef of since === 0 ? this.items.keys() : [])
      if (!listed.has(entityRef)) this.put(entityRef, undefined);
    for (const row of rows)
      if (this.items.get(row.entity_ref)?.revision !== row.revision)
        this.put(row.entity_ref, toStoredEntity(row));
    // One that has left has no row to say so.
    if (since > 0 && count !== this.items.size) return this.read(0);
    this.revision = revision;
    this.departed.replace(departed);
    this.isBehind = true;
    const names = [...this.items.values()]
      .filter(({ query }) => query.clusters?.includes(this.cluster) ?? true)
      .flatMap(({ query }) =>
        [query.namespaces ?? [], query.argoNamespace ?? []].flat(),
      );
    this.namespaces = [...new Set(names)];
    return undefined;
  }

  private put(entityRef: string, entity: StoredEntity | undefined): void {
    if (entity) this.items.set(entityRef, entity);
    else this.items.delete(entityRef);
    this.changes.set(entityRef, entity);
  }
}
