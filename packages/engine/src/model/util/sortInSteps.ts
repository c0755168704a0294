const STEP = 2000;

/** A stable merge sort that yields often, so that a server can give way to other work. */
export function* sortInSteps<T>(
  items: readonly T[],
  compare: (a: T, b: T) => number,
): Generator<void, T[]> {
  if (items.length <= STEP) {
    yield;
    return [...items].sort(compare);
  }
  const middle = items.length >> 1;
  const left = yield* sortInSteps(items.slice(0, middle), compare);
  const right = yield* sortInSteps(items.slice(middle), compare);
  // A cluster lists each kind in order, so most halves need no merging.
  if (compare(left[middle - 1], right[0]) <= 0) return left.concat(right);

  const merged: T[] = [];
  let [l, r] = [0, 0];
  while (l < left.length && r < right.length) {
    const length = merged.push(
      compare(left[l], right[r]) <= 0 ? left[l++] : right[r++],
    );
    if (length % STEP === 0) yield;
  }
  return merged.concat(left.slice(l), right.slice(r));
}
