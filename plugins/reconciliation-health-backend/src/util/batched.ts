import DataLoader from 'dataloader';
import pLimit from 'p-limit';

/** One read may hang without holding up all others. */
const MAX_UNDER_WAY = 2;

/**
 * Turns a read of many into a read of one. Calls that arrive while reads are under way share the next, which begins after
 * each of them was made. So under load there are fewer reads, and no answer is any older for it.
 */
export function batched<K, V>(
  read: (keys: readonly K[]) => Promise<readonly V[]>,
): (key: K) => Promise<V> {
  const inTurn = pLimit(MAX_UNDER_WAY);
  let last: Promise<unknown> = Promise.resolve();
  const loader = new DataLoader<K, V>(keys => (last = read(keys)), {
    cache: false,
    batchScheduleFn: dispatch =>
      void inTurn(() => {
        dispatch();
        return Promise.allSettled([last]);
      }),
  });
  return key => loader.load(key);
}
