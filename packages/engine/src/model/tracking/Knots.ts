/**
 * Things that are tied together by the names that they share, directly or through others.
 * @public
 */
export class Knots<T> {
  private readonly byName = new Map<string, Set<T>>();
  private readonly names = new Map<T, readonly string[]>();

  /** Without names, it is taken out. */
  put(item: T, names: readonly string[] = []): void {
    for (const name of this.names.get(item) ?? []) {
      const items = this.byName.get(name);
      if (items?.delete(item) && items.size === 0) this.byName.delete(name);
    }
    if (names.length === 0) this.names.delete(item);
    else this.names.set(item, names);
    for (const name of names)
      this.byName.set(name, (this.byName.get(name) ?? new Set<T>()).add(item));
  }

  namesOf(item: T): readonly string[] {
    return this.names.get(item) ?? [];
  }

  /** Those that have this very name. */
  at(name: string): Iterable<T> {
    return this.byName.get(name) ?? [];
  }

  /** All that these names lead to. */
  around(start: Iterable<string>): Set<T> {
    const names = new Set(start);
    const items = new Set<T>();
    for (const name of names)
      for (const item of this.at(name)) {
        if (items.has(item)) continue;
        items.add(item);
        for (const next of this.namesOf(item)) names.add(next);
      }
    return items;
  }
}
