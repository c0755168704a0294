import { Read, RowStore, Value, Write } from './statements';

/** Each message is copied in one go on the thread that serves Backstage. */
const ROWS_PER_MESSAGE = 500;

function* slicesOf<T>(items: readonly T[]): Generator<T[]> {
  for (let start = 0; start < items.length; start += ROWS_PER_MESSAGE)
    yield items.slice(start, start + ROWS_PER_MESSAGE);
}

/** Reads and writes any number of rows, a few at a time. */
export class Rows {
  private transactions = 0;

  constructor(private readonly store: RowStore) {}

  /** In the order of `key`. */
  async all<Row>(
    read: Omit<Read, 'page'>,
    key: keyof Row & string,
  ): Promise<Row[]> {
    const rows: Row[] = [];
    for (;;) {
      const after = rows.at(-1)?.[key] as Value | undefined;
      const page = (await this.store.readRows({
        ...read,
        page: { key, after, size: ROWS_PER_MESSAGE },
      })) as Row[];
      rows.push(...page);
      if (page.length < ROWS_PER_MESSAGE) return rows;
    }
  }

  async among<Row>(
    read: Omit<Read, 'page' | 'among'>,
    column: keyof Row & string,
    values: readonly Value[],
  ): Promise<Row[]> {
    const pages: unknown[][] = [];
    for (const some of slicesOf(values))
      pages.push(
        await this.store.readRows({ ...read, among: { column, values: some } }),
      );
    return pages.flat() as Row[];
  }

  /** In one transaction. With nothing to write it opens none. */
  async write(writes: readonly Write[]): Promise<void> {
    const id = ++this.transactions;
    let message: Write[] = [];
    let size = 0;
    for (const write of writes) {
      const parts =
        'rows' in write
          ? [...slicesOf(write.rows)].map(
              rows => [{ ...write, rows }, rows.length] as const,
            )
          : [...slicesOf(write.among.values)].map(
              values =>
                [
                  { ...write, among: { ...write.among, values } },
                  values.length,
                ] as const,
            );
      for (const [part, length] of parts) {
        if (size + length > ROWS_PER_MESSAGE) {
          await this.store.writeRows(id, message, false);
          [message, size] = [[], 0];
        }
        message.push(part);
        size += length;
      }
    }
    if (size > 0) await this.store.writeRows(id, message, true);
  }
}
