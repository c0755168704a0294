const STEP = 200;

/** Visits each item, and yields now and then. A yield for each would cost as much as a quick visit. */
export function* inSteps<T>(
  items: Iterable<T>,
  visit: (item: T) => void,
): Generator<void, void> {
  let visited = 0;
  for (const item of items) {
    visit(item);
    if (++visited % STEP === 0) yield;
  }
}
