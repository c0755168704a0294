/** Visits each item, and yields now and then. A yield for each would cost as much as a quick visit. */
export function* inSteps<T>(
  items: Iterable<T>,
  visit: (item: T) => void,
  itemsPerStep = 200,
): Generator<void, void> {
  let visited = 0;
  for (const item of items) {
    visit(item);
    if (++visited % itemsPerStep === 0) yield;
  }
}
