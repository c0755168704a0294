export function append<K, V>(map: Map<K, V[]>, key: K, value: V): void {
  const values = map.get(key);
  if (values) values.push(value);
  else map.set(key, [value]);
}

export function groupBy<K, V>(
  values: Iterable<V>,
  keyOf: (value: V) => K,
): Map<K, V[]> {
  const groups = new Map<K, V[]>();
  for (const value of values) append(groups, keyOf(value), value);
  return groups;
}

export function unique<T>(values: Iterable<T>): T[] {
  return [...new Set(values)];
}

export function uniqueBy<T>(
  values: Iterable<T>,
  keyOf: (value: T) => string,
): T[] {
  return [...groupBy(values, keyOf).values()].map(([first]) => first);
}

export function isDefined<T>(value: T | undefined): value is T {
  return value !== undefined;
}

/** Orders by code unit, so that no answer depends on the machine's locale. */
export function compareText(a: string, b: string): number {
  return Number(a > b) - Number(a < b);
}

/** Everything that `next` leads to from the starts, these included. Cycles end. */
export function reachable<T>(
  starts: Iterable<T>,
  next: (value: T) => Iterable<T>,
): Set<T> {
  const seen = new Set(starts);
  for (const value of seen)
    for (const following of next(value)) seen.add(following);
  return seen;
}
