import type { Suffering } from 'reconciliation-health-engine';
import type { IncidentScan } from './Sighting';

/** Trouble that returns within this time counts as flapping. */
export const FLAP_MEMORY_MS = 86_400_000;
/** Each return makes it stay well this many times longer. */
const FLAP_FACTOR = 4;
const RUNS_TO_OUTLAST = 2;

/** How long these must stay well, after so many returns. */
export function settlingOf(
  suffering: readonly Suffering[],
  returns: number,
  { notifications: { settleMs } }: IncidentScan['settings'],
): number {
  const needed = Math.max(
    settleMs * FLAP_FACTOR ** returns,
    ...suffering.map(({ runMs = 0 }) => RUNS_TO_OUTLAST * runMs),
  );
  return Math.max(settleMs, Math.min(needed, FLAP_MEMORY_MS));
}
