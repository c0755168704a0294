import { ClusterObject } from 'reconciliation-health-engine';

type Copy = ReadonlyMap<string, ClusterObject>;

/** What has changed of one kind since it was last asked. A list makes a new copy, and an event changes a copy in place. */
export class KindChanges {
  private copies: readonly Copy[] = [];
  private keys = new Set<string>();

  noteEvent(key: string): void {
    this.keys.add(key);
  }

  /** By key. No object means that it has gone. */
  *take(
    copies: readonly Copy[],
  ): Generator<[string, ClusterObject | undefined]> {
    const { copies: before, keys } = this;
    this.copies = copies;
    this.keys = new Set();
    const findIn = (some: readonly Copy[], key: string) =>
      some.find(copy => copy.has(key))?.get(key);
    for (const key of keys) yield [key, findIn(copies, key)];
    for (const copy of [...before, ...copies]) {
      if (before.includes(copy) && copies.includes(copy)) continue;
      for (const key of copy.keys()) {
        const object = findIn(copies, key);
        if (object !== findIn(before, key)) yield [key, object];
      }
    }
  }
}
