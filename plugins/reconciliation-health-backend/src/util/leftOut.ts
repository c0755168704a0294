/** For an answer's `omitted`: by how much each list is longer than its limit. Nothing where none is. */
export function leftOut<Name extends string>(
  lists: Record<Name, [length: number, limit: number]>,
): Partial<Record<Name, number>> | undefined {
  const omitted: Partial<Record<Name, number>> = {};
  for (const name of Object.keys(lists) as Name[]) {
    const [length, limit] = lists[name];
    if (length > limit) omitted[name] = length - limit;
  }
  return Object.keys(omitted).length > 0 ? omitted : undefined;
}
