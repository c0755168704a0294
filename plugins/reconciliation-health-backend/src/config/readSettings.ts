import { readSchedulerServiceTaskScheduleDefinitionFromConfig } from '@backstage/backend-plugin-api';
import {
  type Config,
  ConfigReader,
  readDurationFromConfig,
} from '@backstage/config';
import { durationToMilliseconds, type JsonObject } from '@backstage/types';
import type { GroupKind } from 'reconciliation-health-engine';
import { describeError } from '../util/describeError';
import { invalidConfig, refuseUnknownKeys } from './invalidConfig';
import { readClusterSettings } from './readClusterSettings';
import type { ClusterSettings, Settings } from './Settings';

const ROOT = 'reconciliationHealth';
const DEFAULT_SCHEDULE = {
  frequency: { seconds: 30 },
  timeout: { minutes: 5 },
};
const DEFAULT_STALE_AFTER_MS = 120_000;

/** Throws on a wrong value, naming its key. */
export function readSettings(rootConfig: Config): Settings {
  const config = rootConfig.getOptionalConfig(ROOT) ?? new ConfigReader({});
  refuseUnknownKeys(config, ROOT, [
    'schedule',
    'staleAfter',
    'requireConsentToView',
    'kinds',
    'clusters',
  ]);
  return {
    ...readTiming(config),
    requireConsentToView:
      config.getOptionalBoolean('requireConsentToView') ?? false,
    kinds: (config.getOptionalConfigArray('kinds') ?? []).map(readKind),
    clusters: readClusters(config),
  };
}

function readTiming(config: Config) {
  const given = config.getOptionalConfig('schedule')?.get<JsonObject>();
  const merged = new ConfigReader({ ...DEFAULT_SCHEDULE, ...given });
  const schedule = readSchedule(merged);
  const timeoutMs = readMillis(merged, 'timeout', `${ROOT}.schedule`);
  const hasPeriod = !(
    'cron' in schedule.frequency || 'trigger' in schedule.frequency
  );
  const periodMs = hasPeriod
    ? readMillis(merged, 'frequency', `${ROOT}.schedule`)
    : 0;

  const staleAfterMs = config.has('staleAfter')
    ? readMillis(config, 'staleAfter', ROOT)
    : Math.max(DEFAULT_STALE_AFTER_MS, 3 * periodMs);
  if (staleAfterMs <= periodMs) {
    throw invalidConfig(
      `${ROOT}.staleAfter`,
      'must be longer than schedule.frequency, or a quiet cluster would turn stale between evaluations',
    );
  }
  return { schedule, timeoutMs, staleAfterMs };
}

function readSchedule(config: Config) {
  try {
    return readSchedulerServiceTaskScheduleDefinitionFromConfig(config);
  } catch (error) {
    throw invalidConfig(`${ROOT}.schedule`, describeError(error));
  }
}

function readMillis(config: Config, key: string, path: string): number {
  const millis = durationToMilliseconds(
    readDurationFromConfig(config, { key }),
  );
  if (millis <= 0) throw invalidConfig(`${path}.${key}`, 'must be above zero');
  return millis;
}

function readKind(config: Config, index: number): GroupKind {
  const path = `${ROOT}.kinds[${index}]`;
  refuseUnknownKeys(config, path, ['group', 'kind']);
  // The config reader refuses an empty string, which is the core group's name.
  const group = config.getOptional('group') ? config.getString('group') : '';
  const kind = config.getString('kind');
  if (group.includes('/')) {
    throw invalidConfig(`${path}.group`, 'expected a group without a version');
  }
  if (group === '' && kind === 'Secret') {
    throw invalidConfig(`${path}.kind`, 'Secrets are never watched');
  }
  return { group, kind };
}

function readClusters(config: Config): Map<string, ClusterSettings> {
  const clusters = new Map<string, ClusterSettings>();
  config.getOptionalConfigArray('clusters')?.forEach((entry, index) => {
    const path = `${ROOT}.clusters[${index}]`;
    const cluster = readClusterSettings(entry, path);
    if (clusters.has(cluster.name)) {
      throw invalidConfig(`${path}.name`, `'${cluster.name}' is listed twice`);
    }
    clusters.set(cluster.name, cluster);
  });
  return clusters;
}
