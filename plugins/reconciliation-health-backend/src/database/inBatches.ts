import { createPacer } from '../util/createPacer';

/** Well within SQLite's limit on the rows of one statement. */
const BATCH_SIZE = 100;

export async function inBatches<T>(
  items: readonly T[],
  write: (batch: T[]) => PromiseLike<unknown>,
): Promise<void> {
  // SQLite's driver blocks, so awaiting it does not give way by itself.
  const pace = createPacer();
  for (let start = 0; start < items.length; start += BATCH_SIZE) {
    await write(items.slice(start, start + BATCH_SIZE));
    await pace();
  }
}
