import { matchesPattern } from 'reconciliation-health-engine';

/** A pattern's own `*` can only be matched by a `*`, so matching it as a name tests for a subset. */
function covers(wide: string, narrow: string): boolean {
  return matchesPattern(wide, narrow);
}

export function isNarrower(pattern: string, than: string): boolean {
  return covers(than, pattern) && !covers(pattern, than);
}

function intersect(a: string, b: string): string[] {
  if (!a || !b) return /^\**$/.test(a + b) ? [''] : [];
  const after = (head: string, rest: string[]) => rest.map(tail => head + tail);
  const [restA, restB] = [a.slice(1), b.slice(1)];
  if (a[0] === '*' && b[0] === '*')
    return after('*', [...intersect(restA, b), ...intersect(a, restB)]);
  if (b[0] === '*') return intersect(b, a);
  if (a[0] === '*')
    return [...intersect(restA, b), ...after(b[0], intersect(a, restB))];
  return a[0] === b[0] ? after(a[0], intersect(restA, restB)) : [];
}

/** Patterns for the names that both take, unless one of the two, or one of `others`, is the narrower there. */
export function contestedBy(
  a: string,
  b: string,
  others: readonly string[],
): string[] {
  if (isNarrower(a, b) || isNarrower(b, a)) return [];
  const settling = others.filter(
    one => isNarrower(one, a) && isNarrower(one, b),
  );
  const shared = [
    ...new Set(intersect(a, b).map(one => one.replace(/\*+/g, '*'))),
  ];
  return shared.filter(
    one =>
      !shared.some(other => isNarrower(one, other)) &&
      !settling.some(other => covers(other, one)),
  );
}
