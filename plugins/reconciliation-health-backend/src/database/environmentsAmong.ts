/** The environments that any of these is in, or nothing where there is none. */
export function environmentsAmong(
  things: readonly { environments?: readonly string[] }[],
): string[] | undefined {
  const names = new Set(
    things.flatMap(({ environments = [] }) => environments),
  );
  return names.size > 0 ? [...names].sort() : undefined;
}
