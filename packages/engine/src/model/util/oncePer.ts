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
