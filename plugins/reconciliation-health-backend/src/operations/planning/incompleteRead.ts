import type { PlanNote, Verdict } from 'reconciliation-health-engine';

/** Where there is one, the verdict's other blockers may only follow from what was not read. */
export function incompleteRead({ blockers }: Verdict): PlanNote | undefined {
  return blockers.find(({ code }) => code === 'incomplete-read');
}
