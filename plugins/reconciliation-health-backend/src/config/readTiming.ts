import { readSchedulerServiceTaskScheduleDefinitionFromConfig } from '@backstage/backend-plugin-api';
import {
  type Config,
  ConfigReader,
  readDurationFromConfig,
} from '@backstage/config';
import { durationToMilliseconds, type JsonObject } from '@backstage/types';
import { CronTime } from 'cron';
import { describeError } from '../util/describeError';
import { invalidConfig } from './invalidConfig';
import type { Settings } from './Settings';

const DEFAULT_SCHEDULE = {
  frequency: { seconds: 30 },
  timeout: { minutes: 5 },
};
const DEFAULT_STALE_AFTER_MS = 120_000;
const DEFAULT_DEPARTED_AFTER_MS = 3_600_000;
const DEFAULT_RETENTION_MS = 90 * 86_400_000;
const CRON_RUNS_SAMPLED = 10;

export function readTiming(
  config: Config,
  path: string,
): Pick<
  Settings,
  'schedule' | 'timeoutMs' | 'staleAfterMs' | 'departedAfterMs' | 'retentionMs'
> {
  const given = config.getOptionalConfig('schedule')?.get<JsonObject>();
  const merged = new ConfigReader({ ...DEFAULT_SCHEDULE, ...given });
  const schedule = at(`${path}.schedule`, () =>
    readSchedulerServiceTaskScheduleDefinitionFromConfig(merged),
  );
  const timeoutMs = at(`${path}.schedule.timeout`, () =>
    readMillis(merged, 'timeout'),
  );
  const periodMs = at(`${path}.schedule.frequency`, () => {
    const { frequency } = schedule;
    if ('trigger' in frequency)
      throw new Error(
        'cannot be manual, because things get stuck as time passes',
      );
    return 'cron' in frequency
      ? longestGap(frequency.cron)
      : readMillis(merged, 'frequency');
  });

  const staleAfterMs = at(`${path}.staleAfter`, () => {
    const millis = config.has('staleAfter')
      ? readMillis(config, 'staleAfter')
      : Math.max(DEFAULT_STALE_AFTER_MS, 3 * periodMs);
    if (millis > periodMs) return millis;
    throw new Error(
      'must be longer than schedule.frequency, or a quiet cluster would turn stale between evaluations',
    );
  });
  const departedAfterMs =
    readOptionalMillis(config, path, 'departedAfter') ??
    DEFAULT_DEPARTED_AFTER_MS;
  const retentionMs =
    readOptionalMillis(config, path, 'keepHistoryFor') ?? DEFAULT_RETENTION_MS;
  return { schedule, timeoutMs, staleAfterMs, departedAfterMs, retentionMs };
}

export function readOptionalMillis(
  config: Config,
  path: string,
  key: string,
): number | undefined {
  return config.has(key)
    ? at(`${path}.${key}`, () => readMillis(config, key))
    : undefined;
}

/** Backstage's readers of durations and schedules name only the last part of a key. */
function at<T>(key: string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw invalidConfig(key, describeError(error));
  }
}

function readMillis(config: Config, key: string): number {
  const millis = durationToMilliseconds(
    readDurationFromConfig(config, { key }),
  );
  if (millis <= 0) throw new Error('must be above zero');
  return millis;
}

function longestGap(cron: string): number {
  const runs = new CronTime(cron).sendAt(CRON_RUNS_SAMPLED).map(Number);
  return Math.max(...runs.slice(1).map((run, index) => run - runs[index]));
}
