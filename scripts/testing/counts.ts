export interface Counts {
  passed: number;
  failed: number;
  skipped: number;
}

export function sumCounts(all: (Counts | undefined)[]): Counts {
  const sum = (key: keyof Counts) =>
    all.reduce((total, counts) => total + (counts?.[key] ?? 0), 0);
  return {
    passed: sum('passed'),
    failed: sum('failed'),
    skipped: sum('skipped'),
  };
}

export function formatCounts({ passed, failed, skipped }: Counts): string {
  return `${passed} passed, ${failed} failed${
    skipped ? `, ${skipped} skipped` : ''
  }`;
}
