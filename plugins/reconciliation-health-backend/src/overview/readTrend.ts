import { setImmediate } from 'node:timers/promises';
import type {
  OverviewFilter,
  OverviewTrend,
} from 'backstage-plugin-reconciliation-health-common';
import type { Knex } from 'knex';
import { isVeiled } from '../access/unveil';
import type { Settings } from '../config/Settings';
import { boundedStart, ofEntities } from '../database/boundedStart';
import type { EntityFindingRow } from '../database/tables';
import { causeKeyOf } from '../scan/causeKeyOf';
import { Occurrence } from '../scan/store/nextOccurrences';
import { hash } from '../util/hash';
import { iso } from '../util/iso';
import { findingFilter } from './filters';
import type { Selected } from './OverviewReader';

const DAY_MS = 86_400_000;
const DEFAULT_DAYS = 7;
const MAX_STEPS = 60;
const MAX_OCCURRENCES = 30_000;
const OCCURRENCES_PER_READ = 5000;
const STEPS_MS = [1, 5, 15, 60, 180, 360, 720, 1440, 4320].map(m => m * 60_000);

const COLUMNS = [
  'entity_ref',
  'cluster',
  'finding_key',
  'code',
  'severity',
  'first_seen_at',
  'resolved_at',
  'veil',
  'environments',
] as const;

/** Counts the given rows' entities, from the stored history of their findings. */
export async function readTrend(
  { db, settings }: { db: Knex; settings: Settings },
  { rows, clusters, mayRead }: Selected,
  { days = DEFAULT_DAYS, ...filter }: OverviewFilter & { days?: number },
): Promise<OverviewTrend> {
  const now = Date.now();
  const firstScan = await db('first_scans').orderBy('scanned_at').first();
  if (!firstScan) return { points: [] };
  const wantedStart = Math.max(
    now - Math.min(days * DAY_MS, settings.retentionMs),
    Number(firstScan.scanned_at),
  );
  const entityRefs = rows.map(({ entity }) => entity.ref);
  const table = () =>
    ofEntities(db<EntityFindingRow>('entity_findings'), entityRefs);
  const start = Math.min(
    await boundedStart(table(), 'resolved_at', wantedStart, MAX_OCCURRENCES),
    now,
  );
  const ends = endsOfSteps(start, now);
  const points = ends.map(end => ({
    at: new Date(end).toISOString(),
    critical: 0,
    warning: 0,
  }));

  const isWanted = findingFilter(filter);
  const [shownRefs, listed] = [
    new Set(entityRefs),
    new Set(clusters.map(({ name }) => name)),
  ];
  const worst = ends.map(() => new Map<string, 'critical' | 'warning'>());
  for await (const occurrences of readOccurrences(table, start)) {
    for (const { entity_ref: ref, severity, ...found } of occurrences) {
      // A cluster that is no longer listed never closes its findings.
      if (
        severity === 'info' ||
        !shownRefs.has(ref) ||
        !listed.has(found.cluster)
      )
        continue;
      const veil: Occurrence['veil'] = found.veil
        ? JSON.parse(found.veil)
        : undefined;
      const shown = isVeiled(veil, mayRead) ? veil?.otherwise : undefined;
      const key = filter.cause
        ? causeKeyOf(found.cluster, shown ? hash(shown.id) : found.finding_key)
        : '';
      const environments: string[] = JSON.parse(found.environments ?? '[]');
      if (!isWanted({ ...found, ...shown, key, environments })) continue;
      const opened = Number(found.first_seen_at);
      const closed = Number(found.resolved_at ?? Infinity);
      ends.forEach((end, step) => {
        const wasOpen = opened <= end && closed > (ends[step - 1] ?? start);
        if (wasOpen && worst[step].get(ref) !== 'critical')
          worst[step].set(ref, severity);
      });
    }
    await setImmediate();
  }
  worst.forEach((severities, step) => {
    for (const severity of severities.values()) points[step][severity] += 1;
  });
  return { points, ...(start > wantedStart && { completeSince: iso(start) }) };
}

/** Those that are open, and then those that ended after `start`, the latest first. */
async function* readOccurrences(
  table: () => Knex.QueryBuilder<EntityFindingRow>,
  start: number,
): AsyncGenerator<Pick<EntityFindingRow, (typeof COLUMNS)[number]>[]> {
  yield await table().whereNull('resolved_at').select(COLUMNS);
  for (let end = Number.MAX_SAFE_INTEGER; end > start; ) {
    const before = () => table().where('resolved_at', '<=', end);
    // Rows that ended at the same moment stay together.
    const from = Math.min(
      await boundedStart(
        before(),
        'resolved_at',
        start + 1,
        OCCURRENCES_PER_READ,
      ),
      end,
    );
    yield await before().where('resolved_at', '>=', from).select(COLUMNS);
    end = from - 1;
  }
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
