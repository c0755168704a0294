import type { Snapshot } from 'reconciliation-health-engine';

function newestTimeIn({ objects }: Snapshot): number {
  return objects
    .flatMap(({ creationTimestamp, status }) => [
      creationTimestamp,
      ...(status.conditions ?? []).map(one => one.lastTransitionTime),
    ])
    .reduce((newest, time) => Math.max(newest, Date.parse(time ?? '') || 0), 0);
}

/** A dump does not say when it was taken. All that is known is that it was after the newest time in it. */
export function earliestReadOf(dumps: readonly Snapshot[], now: Date): Date {
  return new Date(Math.min(now.getTime(), ...dumps.map(newestTimeIn)));
}
