/** An absent or empty value removes its parameter. */
export type QueryChanges = Record<
  string,
  string | string[] | boolean | undefined
>;

export function changeQuery(
  query: URLSearchParams | undefined,
  changes: QueryChanges,
): URLSearchParams {
  const next = new URLSearchParams(query);
  for (const [name, values] of Object.entries(changes)) {
    next.delete(name);
    for (const value of [values].flat())
      if (value) next.append(name, String(value));
  }
  return next;
}
