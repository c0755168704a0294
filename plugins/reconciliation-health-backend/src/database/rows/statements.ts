export type Value = string | number | boolean | null;

type Match = Record<string, Value>;

/** One page of a table, in the order of a column. Of the rows that have the same value in it, some may be missed. */
export interface Read {
  table: string;
  where: Match;
  /** Narrows it to rows that have one of these values. */
  among?: { column: string; values: readonly Value[] };
  columns?: readonly string[];
  page?: { key: string; after?: Value; size: number };
}

/** A change to a table as plain data, so that it can be worked out on a thread that has no connection. */
export type Write =
  | {
      table: string;
      rows: readonly object[];
      /** Where a row has the same values in these, it is replaced. */
      key: readonly string[];
      keepsOld?: boolean;
    }
  | {
      table: string;
      where: Match;
      among: NonNullable<Read['among']>;
      /** Without it, the rows are deleted. */
      set?: Match;
    };

/** A scanner's way to the database. */
export interface RowStore {
  readRows(read: Read): Promise<unknown[]>;
  /** Gathers the writes under an id. With the last of them, all are made in one transaction, if the lease still holds. */
  writeRows(
    id: number,
    writes: readonly Write[],
    isLast: boolean,
  ): Promise<void>;
}

export function removal(
  table: string,
  where: Match,
  column: string,
  values: readonly Value[],
): Write {
  return { table, where, among: { column, values } };
}
