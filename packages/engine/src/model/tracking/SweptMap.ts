const MIN_SWEEP_SIZE = 1024;

/** A map that drops its spent entries whenever it has doubled, so that keys which come and go do not pile up. */
export class SweptMap<K, V> {
  private readonly entries = new Map<K, V>();
  private sweepAt = MIN_SWEEP_SIZE;

  constructor(private readonly isSpent: (value: V) => boolean) {}

  get(key: K): V | undefined {
    return this.entries.get(key);
  }

  set(key: K, value: V): V {
    if (this.entries.size >= this.sweepAt) {
      for (const [other, old] of this.entries)
        if (this.isSpent(old)) this.entries.delete(other);
      this.sweepAt = Math.max(MIN_SWEEP_SIZE, 2 * this.entries.size);
    }
    this.entries.set(key, value);
    return value;
  }

  delete(key: K): void {
    this.entries.delete(key);
  }
}
