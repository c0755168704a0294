import { Cells } from './Cells';

interface Bucket<T> {
  items: T[];
  /** Someone has the array, and may remember results by it. */
  isLent: boolean;
}

const nothing: readonly never[] = Object.freeze([]);

/** Where the item belongs in a list that is sorted by `isBefore`. */
export function placeIn<T>(
  items: readonly T[],
  isBefore: (other: T) => boolean,
): number {
  let [low, high] = [0, items.length];
  // Most are added in order.
  if (high === 0 || isBefore(items[high - 1])) return high;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (isBefore(items[middle])) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Lists by name, each in the order of its items' keys. A list that has been handed out never changes. */
export class Buckets<T extends { key: string }> {
  private readonly buckets = new Map<string, Bucket<T>>();
  private readonly contents?: Cells<string>;
  private readonly presence?: Cells<string>;

  /** @param isLive - Whether they can change once they have been read. */
  constructor(isLive = true) {
    if (!isLive) return;
    this.contents = new Cells();
    this.presence = new Cells();
  }

  get(name: string): readonly T[] {
    this.contents?.read(name);
    const bucket = this.buckets.get(name);
    if (!bucket) return nothing;
    bucket.isLent = true;
    return bucket.items;
  }

  /** Its reader is redone only when the list gets its first item, or loses its last. */
  has(name: string): boolean {
    this.presence?.read(name);
    return this.buckets.has(name);
  }

  /** For choosing between lists that give the same answer. Nothing depends on it. */
  sizeOf(name: string): number {
    return this.buckets.get(name)?.items.length ?? 0;
  }

  /** Nothing depends on these either. */
  names(): string[] {
    return [...this.buckets.keys()];
  }

  /** Takes the place of an item with the same key. */
  put(name: string, item: T): void {
    const items = this.edit(name);
    if (!items) {
      this.buckets.set(name, { items: [item], isLent: false });
      this.presence?.touch(name);
      return;
    }
    const place = placeIn(items, ({ key }) => key < item.key);
    if (place === items.length || items[place].key === item.key)
      items[place] = item;
    else items.splice(place, 0, item);
  }

  remove(name: string, key: string): void {
    const items = this.edit(name) ?? [];
    const place = placeIn(items, other => other.key < key);
    if (items[place]?.key !== key) return;
    items.splice(place, 1);
    if (items.length > 0) return;
    this.buckets.delete(name);
    this.presence?.touch(name);
  }

  /** Moves an item from the lists that it was in to those that it is in now. */
  move(
    key: string,
    from: readonly string[],
    to: readonly string[],
    item: T | undefined,
  ): void {
    const stays = from.length > 0 ? new Set(to) : undefined;
    for (const name of from) if (!stays?.has(name)) this.remove(name, key);
    if (item) for (const name of to) this.put(name, item);
  }

  private edit(name: string): T[] | undefined {
    this.contents?.touch(name);
    const bucket = this.buckets.get(name);
    if (bucket?.isLent)
      Object.assign(bucket, { items: bucket.items.slice(), isLent: false });
    return bucket?.items;
  }
}

/** The items of the choice that has the fewest, in key order. Any of the choices must hold all that is looked for. */
export function fewestAmong<T extends { key: string }>(
  choices: readonly { buckets: Buckets<T>; names: readonly string[] }[],
): readonly T[] | undefined {
  const sizes = choices.map(({ buckets, names }) =>
    names.reduce((sum, name) => sum + buckets.sizeOf(name), 0),
  );
  const { buckets, names } = choices[sizes.indexOf(Math.min(...sizes))] ?? {};
  if (!buckets) return undefined;
  return names.length === 1
    ? buckets.get(names[0])
    : [...new Set(names)]
        .flatMap(name => buckets.get(name))
        .sort((a, b) => (a.key < b.key ? -1 : 1));
}
