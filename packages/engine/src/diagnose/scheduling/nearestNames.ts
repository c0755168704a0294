import { compareText, unique } from '../../model/util/collections';

const MAX_CANDIDATES = 2000;

function editDistance(a: string, b: string): number {
  let row = Array.from({ length: b.length + 1 }, (_, index) => index);
  for (let i = 0; i < a.length; i++) {
    const next = [i + 1];
    for (let j = 0; j < b.length; j++)
      next.push(
        Math.min(next[j] + 1, row[j + 1] + 1, row[j] + Number(a[i] !== b[j])),
      );
    row = next;
  }
  return row[b.length];
}

/** Whether one name could be a slip for the other: a typo, or a prefix or suffix more. */
export function isNearName(a: string, b: string): boolean {
  const [short, long] = a.length < b.length ? [a, b] : [b, a];
  return (
    (short.length > 2 && long.includes(short)) ||
    editDistance(a, b) <= Math.min(2, short.length / 3)
  );
}

/** The candidates, most alike first. */
export function nearestNames(
  wanted: string,
  candidates: readonly string[],
): string[] {
  return unique(candidates.slice(0, MAX_CANDIDATES))
    .map(name => ({
      name,
      isNear: isNearName(wanted, name),
      distance: editDistance(wanted, name),
    }))
    .sort(
      (a, b) =>
        Number(b.isNear) - Number(a.isNear) ||
        a.distance - b.distance ||
        compareText(a.name, b.name),
    )
    .map(({ name }) => name);
}
