/** The first pages of a list, as one. */
export async function readPages<
  T extends { items: unknown[]; nextCursor?: string },
>(read: (cursor?: string) => Promise<T>, pages: number): Promise<T> {
  let list = await read();
  for (let count = 1; count < pages && list.nextCursor; count++) {
    const older = await read(list.nextCursor);
    list = { ...older, items: [...list.items, ...older.items] };
  }
  return list;
}
