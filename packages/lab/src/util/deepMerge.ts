function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Merges objects key by key. For anything else, lists included, `over` wins. */
export function deepMerge<T extends object>(base: T, over: object): T {
  const merged = new Map<string, unknown>(Object.entries(base));
  for (const [key, value] of Object.entries(over)) {
    const old = merged.get(key);
    merged.set(
      key,
      isRecord(old) && isRecord(value) ? deepMerge(old, value) : value,
    );
  }
  return Object.fromEntries(merged) as T;
}
