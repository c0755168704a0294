import type { Veil } from 'reconciliation-health-engine';

/** Whether the reader may see an entity's health. */
export type MayRead = (entityRef: string) => boolean;

export const readsAll: MayRead = () => true;

export function entitiesToldOf(
  values: readonly { veil?: Veil<unknown> }[],
): string[] {
  return [...new Set(values.flatMap(({ veil }) => veil?.tellsOf.flat() ?? []))];
}

export function isVeiled(
  veil: Veil<unknown> | undefined,
  mayRead: MayRead,
): boolean {
  return veil !== undefined && !veil.tellsOf.every(refs => refs.some(mayRead));
}

/** As this reader may see it. The veil itself names entities, and never leaves. */
export function unveil<T extends { veil?: Veil<Partial<T>> }>(
  value: T,
  mayRead: MayRead,
): T {
  if (!value.veil) return value;
  const otherwise = isVeiled(value.veil, mayRead) && value.veil.otherwise;
  return { ...value, ...otherwise, veil: undefined };
}

/** Several hidden causes can read alike. The first stays. */
export function withoutRepeats<T extends { id: string; cluster: string }>(
  findings: readonly T[],
): T[] {
  const seen = new Set<string>();
  return findings.filter(
    ({ id, cluster }) => seen.size < seen.add(`${cluster} ${id}`).size,
  );
}
