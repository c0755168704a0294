import { dequal } from 'dequal';
import { Cells } from './Cells';
import { Cell } from './Run';

/**
 * A map whose readers are redone when what they have read changes. Write to it with `put` and `replace`.
 * @public
 */
export class TrackedMap<K, V> implements ReadonlyMap<K, V> {
  private readonly map = new Map<K, V>();
  private readonly cells = new Cells<K>();
  private readonly whole = new Cell();

  constructor(private readonly isSame: (a: V, b: V) => boolean = dequal) {}

  /** No value removes the entry. Says whether that has changed anything. */
  put(key: K, value: V | undefined): boolean {
    const old = this.map.get(key);
    if (
      old === value ||
      (old !== undefined && value !== undefined && this.isSame(old, value))
    )
      return false;
    if (value === undefined) this.map.delete(key);
    else this.map.set(key, value);
    this.cells.touch(key);
    this.whole.touch();
    return true;
  }

  /** Gives the keys that have changed. */
  replace(next: ReadonlyMap<K, V>): K[] {
    return [...new Set([...this.map.keys(), ...next.keys()])].filter(key =>
      this.put(key, next.get(key)),
    );
  }

  get(key: K): V | undefined {
    this.cells.read(key);
    return this.map.get(key);
  }

  has(key: K): boolean {
    return this.get(key) !== undefined;
  }

  get size(): number {
    return this.all().size;
  }

  keys(): MapIterator<K> {
    return this.all().keys();
  }

  values(): MapIterator<V> {
    return this.all().values();
  }

  entries(): MapIterator<[K, V]> {
    return this.all().entries();
  }

  [Symbol.iterator](): MapIterator<[K, V]> {
    return this.entries();
  }

  forEach(visit: (value: V, key: K, map: ReadonlyMap<K, V>) => void): void {
    this.all().forEach(visit);
  }

  private all(): ReadonlyMap<K, V> {
    this.whole.read();
    return this.map;
  }
}
