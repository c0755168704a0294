import type { ClusterObject } from '../../model/ClusterObject';
import {
  type GroupKind,
  keyWithinCluster,
  kindKey,
  type Ref,
  refKey,
} from '../../model/Ref';
import { LabelSelector } from '../../model/Selection';
import type { KindCoverage, NotChecked, Snapshot } from '../../model/Snapshot';
import { append, compareText, groupBy } from '../../model/util/collections';
import { inSteps } from '../../model/util/inSteps';
import { sortInSteps } from '../../model/util/sortInSteps';
import { timeOf } from '../../model/util/time';
import type { Kind } from '../fields/defineKind';
import { type ClusterEvent, Event } from '../kinds/core/Event';
import { ID_LABEL, matchesSelector } from './labelSelector';

/** Of two copies of one object the newer wins, whatever order they came in. */
function newer(a: ClusterObject, b: ClusterObject): ClusterObject {
  const order =
    Number(a.resourceVersion) - Number(b.resourceVersion) ||
    compareText(JSON.stringify(a), JSON.stringify(b));
  return order > 0 ? a : b;
}

function eventKey({ kind, namespace, name }: Partial<Ref>): string {
  return `${kind}/${namespace ?? ''}/${name}`;
}

/**
 * Looks up one cluster's objects. Every list is in key order, so no answer depends on the order of the input.
 * @public
 */
export class ObjectIndex {
  private sorted: readonly ClusterObject[] = [];
  private readonly byKey = new Map<string, ClusterObject>();
  private readonly byKind = new Map<string, ClusterObject[]>();
  private readonly byKindAndNamespace = new Map<string, ClusterObject[]>();
  private readonly byNamespace = new Map<string | undefined, ClusterObject[]>();
  private readonly byLabel = new Map<
    string,
    Map<string | undefined, ClusterObject[]>
  >();
  private readonly events = new Map<string, ClusterEvent[]>();
  private readonly coverage: Map<string, KindCoverage>;

  /** @param cluster - The name that its objects and refs carry. The snapshot's own cluster has none. */
  constructor(private readonly snapshot: Snapshot, readonly cluster?: string) {
    this.coverage = new Map(
      snapshot.coverage.map(entry => [kindKey(entry), entry]),
    );
  }

  get objects(): readonly ClusterObject[] {
    return this.sorted;
  }

  /**
   * The index is empty until this has run. It yields often, so that a server can give way to other work.
   * @internal
   */
  *fill(): Generator<void, void> {
    const { cluster } = this;
    yield* inSteps(this.snapshot.objects, given => {
      const object = cluster
        ? { ...given, cluster, key: refKey({ ...given, cluster }) }
        : given;
      const twin = this.byKey.get(object.key);
      this.byKey.set(object.key, twin ? newer(twin, object) : object);
    });
    this.sorted = yield* sortInSteps([...this.byKey.values()], (a, b) =>
      compareText(a.key, b.key),
    );
    // Other labels are indexed when first asked for.
    const byId = new Map<string, ClusterObject[]>();
    this.byLabel.set(ID_LABEL, byId);
    yield* inSteps(this.sorted, object => {
      const kind = kindKey(object);
      append(this.byKind, kind, object);
      append(
        this.byKindAndNamespace,
        `${kind}/${object.namespace ?? ''}`,
        object,
      );
      if (Event.is(object))
        append(this.events, eventKey(object.spec.about ?? {}), object);
      else append(this.byNamespace, object.namespace, object);
      if (ID_LABEL in object.labels)
        append(byId, object.labels[ID_LABEL], object);
    });
  }

  /** Gives nothing where both sides have a UID and they differ: that is another object under the same name. */
  find(ref: Ref): ClusterObject | undefined {
    const found = this.byKey.get(
      this.cluster
        ? refKey({ ...ref, cluster: this.cluster })
        : keyWithinCluster(ref),
    );
    return found?.uid && ref.uid && found.uid !== ref.uid ? undefined : found;
  }

  get<T extends ClusterObject>(
    kind: Kind<T>,
    namespace: string | undefined,
    name: string | undefined,
  ): T | undefined {
    const found =
      name &&
      this.find({ group: kind.group, kind: kind.kind, namespace, name });
    return found && kind.is(found) ? found : undefined;
  }

  list<T extends ClusterObject>(kind: Kind<T>): readonly T[];
  list(kind: GroupKind): readonly ClusterObject[];
  list(kind: GroupKind): readonly ClusterObject[] {
    return this.byKind.get(kindKey(kind)) ?? [];
  }

  listIn<T extends ClusterObject>(
    kind: Kind<T>,
    namespace: string | undefined,
  ): readonly T[] {
    return (this.byKindAndNamespace.get(
      `${kindKey(kind)}/${namespace ?? ''}`,
    ) ?? []) as T[];
  }

  /** Everything in a namespace but its events. */
  contentsOf(namespace: string): readonly ClusterObject[] {
    return this.byNamespace.get(namespace) ?? [];
  }

  select(selector: LabelSelector): ClusterObject[] {
    const exact = selector.find(({ operator }) => operator === 'In');
    const candidates = exact
      ? exact.values.flatMap(value => this.labelled(exact.key, value))
      : this.objects;
    return candidates.filter(
      object => !Event.is(object) && matchesSelector(object.labels, selector),
    );
  }

  /** Newest first, without those about an earlier object of the same name. */
  eventsOf(object: ClusterObject): ClusterEvent[] {
    return (this.events.get(eventKey(object)) ?? [])
      .filter(({ spec: { about, lastSeen } }) =>
        about?.uid && object.uid
          ? about.uid === object.uid
          : !lastSeen || timeOf(lastSeen) >= timeOf(object.creationTimestamp),
      )
      .sort((a, b) => timeOf(b.spec.lastSeen) - timeOf(a.spec.lastSeen));
  }

  coverageOf(kind: GroupKind): KindCoverage | undefined {
    return this.coverage.get(kindKey(kind));
  }

  /** Without a namespace: whether it was read in the whole cluster. */
  wasRead(kind: GroupKind, namespace?: string): boolean {
    if (this.snapshot.whole) return true;
    const namespaces = this.coverageOf(kind)?.namespaces ?? [];
    return (
      namespaces === 'all' ||
      (namespace !== undefined && namespaces.includes(namespace))
    );
  }

  /** A file may be taken for the whole cluster, and still leave out what its author thought beside the point. */
  get isFromFile(): boolean {
    return this.snapshot.whole ?? false;
  }

  /** The kinds that a read of everything in a namespace missed. Nothing where there was no such read. */
  gapsIn(namespace: string): readonly NotChecked[] | undefined {
    return this.snapshot.whole ? [] : this.snapshot.surveys?.get(namespace);
  }

  /** True only where we looked and it was not there. */
  isAbsent(ref: Ref): boolean {
    return this.wasRead(ref, ref.namespace) && !this.find(ref);
  }

  private labelled(key: string, value: string): ClusterObject[] {
    let byValue = this.byLabel.get(key);
    if (!byValue) {
      const holders = this.objects.filter(object => key in object.labels);
      byValue = groupBy(holders, object => object.labels[key]);
      this.byLabel.set(key, byValue);
    }
    return byValue.get(value) ?? [];
  }
}
