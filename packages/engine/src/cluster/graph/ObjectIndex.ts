import type { Access } from '../../model/Access';
import { Event } from '../kinds/core/Event';
import { ClusterObject } from '../../model/ClusterObject';
import {
  GroupKind,
  keyWithinCluster,
  kindKey,
  Ref,
  refKey,
} from '../../model/Ref';
import { LabelSelector } from '../../model/Selection';
import { KindCoverage, NotChecked, Snapshot } from '../../model/Snapshot';
import { Buckets, fewestAmong } from '../../model/tracking/Buckets';
import { Cells } from '../../model/tracking/Cells';
import { Cell, within } from '../../model/tracking/Run';
import { compareText } from '../../model/util/collections';
import { inSteps } from '../../model/util/inSteps';
import { sortInSteps } from '../../model/util/sortInSteps';
import { timeOf } from '../../model/util/time';
import { Kind } from '../fields/defineKind';
import { ClusterEvent } from '../kinds/core/Event';
import { matchesSelector } from './labelSelector';

/** Says under which names an object is filed. It looks at nothing but the object. */
export interface Filing {
  /** Without them, objects of every kind. */
  kinds?: readonly GroupKind[];
  namesOf(object: ClusterObject): readonly string[];
}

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

const bySubject: Filing = {
  kinds: [Event],
  namesOf: event => (Event.is(event) ? [eventKey(event.spec.about ?? {})] : []),
};

const byNamespace: Filing = {
  namesOf: object =>
    Event.is(object) || object.namespace === undefined
      ? []
      : [object.namespace],
};

/** Looks up one cluster's objects. Every list is in key order, so no answer depends on the order of the input. */
export class ObjectIndex {
  private sorted?: readonly ClusterObject[];
  private readonly byKey = new Map<string, ClusterObject>();
  private readonly byKind: Buckets<ClusterObject>;
  /** Each is made when it is first asked for, and kept up from then on. */
  private readonly files = new Map<
    Filing | string,
    { filing: Filing; buckets: Buckets<ClusterObject> }
  >();
  private readonly coverage: Map<string, KindCoverage>;
  private readonly cells?: { byKey: Cells<string>; all: Cell; isEmpty: Cell };

  /**
   * @param cluster - The name that its objects and refs carry. The snapshot's own cluster has none.
   * @param isLive - Whether its objects can change once they have been read.
   */
  constructor(
    private readonly snapshot: Snapshot,
    readonly cluster?: string,
    isLive = false,
  ) {
    this.coverage = new Map(
      snapshot.coverage.map(entry => [kindKey(entry), entry]),
    );
    this.byKind = new Buckets(isLive);
    if (isLive)
      this.cells = { byKey: new Cells(), all: new Cell(), isEmpty: new Cell() };
  }

  get objects(): readonly ClusterObject[] {
    this.cells?.all.read();
    this.sorted ??= this.byKind
      .names()
      .sort((a, b) => compareText(`${a}/`, `${b}/`))
      .flatMap(kind => this.byKind.get(kind));
    return this.sorted;
  }

  /** @internal */
  get isEmpty(): boolean {
    this.cells?.isEmpty.read();
    return this.byKey.size === 0;
  }

  /**
   * The index is empty until this has run. It yields often, so that a server can give way to other work.
   * @internal
   */
  *fill(): Generator<void, void> {
    const newest = new Map<string, ClusterObject>();
    yield* inSteps(this.snapshot.objects, object => {
      const twin = newest.get(object.key);
      newest.set(object.key, twin ? newer(twin, object) : object);
    });
    const sorted = yield* sortInSteps([...newest.values()], (a, b) =>
      compareText(a.key, b.key),
    );
    yield* inSteps(sorted, object => this.put(object.key, object));
  }

  /**
   * Without an object, it removes the one of that key. Both are as in their own cluster's snapshot.
   * @internal
   */
  put(
    ownKey: string,
    given?: ClusterObject,
  ): { old?: ClusterObject; object?: ClusterObject } {
    const { cluster, cells } = this;
    const key = cluster ? `${cluster}:${ownKey}` : ownKey;
    const object = given && cluster ? { ...given, cluster, key } : given;
    const old = this.byKey.get(key);
    const either = object ?? old;
    if (!either) return {};
    const wasEmpty = this.byKey.size === 0;
    const kind = kindKey(either);
    if (object) {
      this.byKey.set(key, object);
      this.byKind.put(kind, object);
    } else {
      this.byKey.delete(key);
      this.byKind.remove(kind, key);
    }
    for (const { filing, buckets } of this.files.values())
      if (filing.kinds?.some(one => kindKey(one) === kind) ?? true)
        buckets.move(
          key,
          old ? filing.namesOf(old) : [],
          object ? filing.namesOf(object) : [],
          object,
        );
    this.sorted = undefined;
    cells?.byKey.touch(key);
    cells?.all.touch();
    if (wasEmpty || this.byKey.size === 0) cells?.isEmpty.touch();
    return { old, object };
  }

  /** Gives nothing where both sides have a UID and they differ: that is another object under the same name. */
  find(ref: Ref): ClusterObject | undefined {
    const key = this.cluster
      ? refKey({ ...ref, cluster: this.cluster })
      : keyWithinCluster(ref);
    const found = this.byKey.get(key);
    this.cells?.byKey.read(found?.key ?? key);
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
    return this.byKind.get(kindKey(kind));
  }

  listIn<T extends ClusterObject>(
    kind: Kind<T>,
    namespace: string | undefined,
  ): readonly T[] {
    return this.filedBy(
      { kinds: [kind], namesOf: object => [object.namespace ?? ''] },
      `kind ${kindKey(kind)}`,
    ).get(namespace ?? '') as readonly T[];
  }

  /** Everything in a namespace but its events. */
  contentsOf(namespace: string): readonly ClusterObject[] {
    return this.filedBy(byNamespace).get(namespace);
  }

  select(selector: LabelSelector): ClusterObject[] {
    const withLabel = (
      key: string,
      nameOf: (value: string) => string,
    ): Filing => ({
      namesOf: object => {
        const value =
          Object.hasOwn(object.labels, key) && !Event.is(object)
            ? object.labels[key]
            : undefined;
        return value === undefined ? [] : [nameOf(value)];
      },
    });
    const needed = selector.find(({ operator }) =>
      ['Exists', 'Gt', 'Lt'].includes(operator),
    );
    const candidates =
      fewestAmong(
        selector
          .filter(({ operator }) => operator === 'In')
          .map(({ key, values }) => ({
            buckets: this.filedBy(
              withLabel(key, value => value),
              `label ${key}`,
            ),
            names: values,
          })),
      ) ??
      (needed
        ? this.filedBy(
            withLabel(needed.key, () => ''),
            `has ${needed.key}`,
          ).get('')
        : this.objects);
    return candidates.filter(
      object => !Event.is(object) && matchesSelector(object.labels, selector),
    );
  }

  /** Newest first, without those about an earlier object of the same name. */
  eventsOf(object: ClusterObject): ClusterEvent[] {
    return (
      this.filedBy(bySubject).get(eventKey(object)) as readonly ClusterEvent[]
    )
      .filter(({ spec: { about, lastSeen } }) =>
        about?.uid && object.uid
          ? about.uid === object.uid
          : !lastSeen || timeOf(lastSeen) >= timeOf(object.creationTimestamp),
      )
      .sort((a, b) => timeOf(b.spec.lastSeen) - timeOf(a.spec.lastSeen));
  }

  /**
   * @param id - Names a filing that is made anew for each call.
   * @internal
   */
  filedBy(
    filing: Filing,
    id: Filing | string = filing,
  ): Buckets<ClusterObject> {
    const known = this.files.get(id);
    if (known) return known.buckets;
    const buckets = new Buckets<ClusterObject>(this.cells !== undefined);
    for (const object of this.peek(filing.kinds))
      for (const name of filing.namesOf(object)) buckets.put(name, object);
    this.files.set(id, { filing, buckets });
    return buckets;
  }

  /**
   * For what keeps itself up to date. Its caller does not come to depend on them.
   * @internal
   */
  peek(kinds?: readonly GroupKind[]): readonly ClusterObject[] {
    return within(
      undefined,
      () => kinds?.flatMap(kind => this.list(kind)) ?? this.objects,
    );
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

  /** The lists that were forbidden in a namespace or, without one, across the cluster. */
  forbiddenIn(namespace: string | undefined): Access[] {
    return (this.snapshot.forbidden ?? []).filter(
      one => one.namespace === namespace,
    );
  }

  /** True only where we looked and it was not there. */
  isAbsent(ref: Ref): boolean {
    return this.wasRead(ref, ref.namespace) && !this.find(ref);
  }
}
