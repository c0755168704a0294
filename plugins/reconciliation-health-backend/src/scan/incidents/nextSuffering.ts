import { refKey, type Suffering } from 'reconciliation-health-engine';
import type {
  StoredSufferer,
  StoredSuffering,
} from '../../database/StoredSufferer';
import { settlingOf } from './settlingOf';
import type { IncidentScan } from './Sighting';

export const MAX_OBJECTS = 100;

/** An object stays at the core. A manager does not get there late, since it would wait for all its other members. */
function merged(
  seen: readonly Suffering[],
  earlier: readonly StoredSuffering[],
): StoredSuffering[] {
  const before = new Map(earlier.map(one => [refKey(one.ref), one]));
  const hasCore = earlier.some(({ isCore }) => isCore);
  const byKey = new Map<string, StoredSuffering>();
  for (const one of [...seen].sort(
    (a, b) => Number(b.isCore) - Number(a.isCore),
  )) {
    const key = refKey(one.ref);
    const known = before.get(key);
    if (byKey.has(key)) continue;
    const isCore = one.isCore && !(one.isManager && hasCore && !known?.isCore);
    const { wellSince, ...kept }: StoredSuffering =
      known?.isCore && !isCore ? known : { ...one, isCore };
    byKey.set(key, { ...kept, runMs: one.runMs ?? known?.runMs });
  }
  for (const [key, one] of before) if (!byKey.has(key)) byKey.set(key, one);
  return [...byKey.values()].slice(0, MAX_OBJECTS);
}

/** What suffers now. An object that has been well for the settle time leaves, so that its next failure is news. */
export function nextSuffering(
  sufferer: StoredSufferer,
  seen: readonly Suffering[],
  { now, settings, recoveryOf, isPast }: IncidentScan,
): { suffering: StoredSuffering[]; recovered: Suffering[] } {
  const since = new Date(sufferer.since).toISOString();
  const seenKeys = new Set(seen.map(({ ref }) => refKey(ref)));
  const isSeen = ({ ref }: Suffering) => seenKeys.has(refKey(ref));
  const all = merged(seen, sufferer.suffering);
  // Something has to stay that the proof can be about.
  const mayLeave = all.some(one => one.isCore && isSeen(one));
  const timed = all.map(({ wellSince = now, ...one }): StoredSuffering => {
    const recovery =
      mayLeave && one.isCore && !isSeen(one) && recoveryOf(one, since);
    return recovery && recovery.state === 'well'
      ? {
          ...one,
          wellSince: Math.max(
            wellSince,
            Date.parse(recovery.failedAt ?? '') || 0,
          ),
        }
      : one;
  });
  const isOver = (one: StoredSuffering) =>
    one.wellSince !== undefined &&
    isPast(one.wellSince + settlingOf([one], 0, settings));
  return {
    suffering: timed.filter(one => !isOver(one)),
    recovered: timed.filter(isOver),
  };
}
