import { InputError } from '@backstage/errors';
import type { Page } from 'backstage-plugin-reconciliation-health-common';

const DEFAULT_PAGE_SIZE = 20;

/** Compared in this order. An empty `value` comes last in either direction, and `id` is unique. */
export type Position = [value: string, id: string];

/** A total order. Its cursors hold a position, so a row that comes or goes moves no other between pages. */
export class Ordering<T> {
  constructor(
    private readonly name: string,
    private readonly positionOf: (item: T) => Position,
    private readonly direction: 'asc' | 'desc' = 'asc',
  ) {}

  sort<U extends T>(items: readonly U[]): U[] {
    return items
      .map(item => ({ item, position: this.positionOf(item) }))
      .sort((a, b) => this.compare(a.position, b.position))
      .map(({ item }) => item);
  }

  /** One pass that keeps the first few, which is much cheaper than sorting all. */
  page<U extends T>(
    items: readonly U[],
    { limit = DEFAULT_PAGE_SIZE, cursor }: Page,
  ): { items: U[]; offset: number; nextCursor?: string } {
    const after = cursor ? this.decode(cursor) : undefined;
    let kept: U[] = [];
    let offset = 0;
    let bound: Position | undefined;
    for (const item of items) {
      const position = this.positionOf(item);
      if (bound && this.compare(position, bound) > 0) continue;
      if (after && this.compare(position, after) <= 0) {
        offset += 1;
        continue;
      }
      if (kept.push(item) > 4 * limit) {
        kept = this.sort(kept).slice(0, limit + 1);
        bound = this.positionOf(kept[limit]);
      }
    }
    kept = this.sort(kept);
    return {
      items: kept.slice(0, limit),
      offset,
      nextCursor:
        kept.length > limit ? this.encode(kept[limit - 1]) : undefined,
    };
  }

  private compare(a: Position, b: Position): number {
    if (a[0] === b[0]) return a[1] < b[1] ? -1 : Number(a[1] > b[1]);
    if (!a[0] || !b[0]) return a[0] ? -1 : 1;
    return a[0] < b[0] === (this.direction === 'asc') ? -1 : 1;
  }

  private encode(item: T): string {
    const parts = [this.name, this.direction, ...this.positionOf(item)];
    return Buffer.from(parts.join('\0')).toString('base64url');
  }

  private decode(cursor: string): Position {
    const parts = Buffer.from(cursor, 'base64url').toString().split('\0');
    const [name, direction, value, id] = parts;
    if (name !== this.name || direction !== this.direction || !id) {
      throw new InputError(
        'The cursor is not from this list in this order. Start from the first page.',
      );
    }
    return [value, id];
  }
}

const COUNT_CEILING = 999_999_999;

/** Text of one length, which sorts the largest count first. */
export function largestFirst(count: number): string {
  return String(COUNT_CEILING - count);
}
