import type {
  OverviewFilter,
  OverviewTrend,
} from 'backstage-plugin-reconciliation-health-common';
import type { Knex } from 'knex';
import { isVeiled } from '../access/unveil';
import type { Settings } from '../config/Settings';
import { inBatches } from '../database/inBatches';
import type { EntityFindingRow } from '../database/tables';
import { causeKeyOf } from '../scan/causeKeyOf';
import type { Occurrence } from '../scan/nextOccurrences';
import { hash } from '../util/hash';
import { findingFilter } from './filters';
import type { Selected } from './OverviewReader';

const DAY_MS = 86_400_000;
const DEFAULT_DAYS = 7;
const MAX_STEPS = 60;
const STEPS_MS = [1, 5, 15, 60, 180, 360, 720, 1440, 4320].map(m => m * 60_000);

/** Counts the given rows' entities, from the stored history of their findings. */
export async function readTrend(
  { db, settings }: { db: Knex; settings: Settings },
  { rows, clusters, mayRead }: Selected,
  { days = DEFAULT_DAYS, ...filter }: OverviewFilter & { days?: number },
): Promise<OverviewTrend> {
  const now = Date.now();
  const firstScan = await db('first_scans').orderBy('scanned_at').first();
  if (!firstScan) return { points: [] };
  const start = Math.max(
    now - Math.min(days * DAY_MS, settings.retentionMs),
    Number(firstScan.scanned_at),
  );
  const ends = endsOfSteps(start, now);
  const points = ends.map(end => ({
    at: new Date(end).toISOString(),
    critical: 0,
    warning: 0,
  }));

  const isWanted = findingFilter(filter);
  await inBatches(rows, async batch => {
    const occurrences = await db<EntityFindingRow>('entity_findings')
      .whereIn(
        'entity_ref',
        batch.map(({ entity }) => entity.ref),
      )
      // A cluster that is no longer listed never closes its findings.
      .whereIn(
        'cluster',
        clusters.map(({ name }) => name),
      )
      .where(q => q.whereNull('resolved_at').orWhere('resolved_at', '>', start))
      .select(
        'entity_ref',
        'cluster',
        'finding_key',
        'code',
        'severity',
        'first_seen_at',
        'resolved_at',
        'veil',
        'environments',
      );
    const worst = ends.map(() => new Map<string, 'critical' | 'warning'>());
    for (const { entity_ref: ref, severity, ...found } of occurrences) {
      const veil: Occurrence['veil'] = found.veil
        ? JSON.parse(found.veil)
        : undefined;
      const shown = isVeiled(veil, mayRead) ? veil?.otherwise : undefined;
      const key = causeKeyOf(
        found.cluster,
        shown ? hash(shown.id) : found.finding_key,
      );
      const environments: string[] = JSON.parse(found.environments ?? '[]');
      if (
        severity === 'info' ||
        !isWanted({ ...found, ...shown, key, environments })
      )
        continue;
      const opened = Number(found.first_seen_at);
      const closed = Number(found.resolved_at ?? Infinity);
      ends.forEach((end, step) => {
        const wasOpen = opened <= end && closed > (ends[step - 1] ?? start);
        if (wasOpen && worst[step].get(ref) !== 'critical')
          worst[step].set(ref, severity);
      });
    }
    worst.forEach((severities, step) => {
      for (const severity of severities.values()) points[step][severity] += 1;
    });
  });
  return { points };
}

/** Round times, so that a point keeps its value between requests, and then `now`. */
function endsOfSteps(start: number, now: number): number[] {
  const step =
    STEPS_MS.find(ms => (now - start) / ms <= MAX_STEPS) ?? 7 * DAY_MS;
  const ends = [];
  for (let end = start - (start % step) + step; end < now; end += step)
    ends.push(end);
  return [...ends, now];
}
