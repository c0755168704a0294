/** Computes once for each graph or evaluation, and lets the result go with it. */
export function oncePer<K extends object, V extends object>(
  compute: (key: K) => V,
): (key: K) => V {
  const results = new WeakMap<K, V>();
  return key => {
    const result = results.get(key) ?? compute(key);
    results.set(key, result);
    return result;
  };
}

/** The same for two keys, such as a graph and one of its objects. */
export function oncePerPair<A extends object, B extends object, V>(
  compute: (first: A, second: B) => V,
): (first: A, second: B) => V {
  const results = oncePer((first: A) =>
    oncePer((second: B) => ({ value: compute(first, second) })),
  );
  return (first, second) => results(first)(second).value;
}
