import type { Config } from '@backstage/config';
import { invalidConfig, refuseUnknownKeys } from './invalidConfig';
import { readOptionalMillis } from './readTiming';
import type { NotificationSettings } from './Settings';

const DEFAULT_SETTLE_MS = 120_000;
const DEFAULT_REMINDER_MS = 90 * 86_400_000;

export function readNotificationSettings(
  config: Config,
  path: string,
): NotificationSettings {
  refuseUnknownKeys(config, path, [
    'enabled',
    'settleAfter',
    'healthTabPath',
    'overviewPath',
    'retainedDataPath',
    'remindOfDataAfter',
  ]);
  const readPath = (key: string) => {
    const value = config.getOptionalString(key);
    if (value === undefined || /^\/(?!\/)[^\s?#\\]*$/.test(value)) return value;
    throw invalidConfig(
      `${path}.${key}`,
      'expected a path in the app, which begins with a slash and has no query',
    );
  };
  return {
    enabled: config.getOptionalBoolean('enabled') ?? true,
    settleMs:
      readOptionalMillis(config, path, 'settleAfter') ?? DEFAULT_SETTLE_MS,
    healthTabPath:
      readPath('healthTabPath') ?? '/catalog/{namespace}/{kind}/{name}/health',
    overviewPath: readPath('overviewPath') ?? '/reconciliation-health',
    retainedDataPath: readPath('retainedDataPath') ?? '/retained-data',
    remindOfDataMs:
      readOptionalMillis(config, path, 'remindOfDataAfter') ??
      DEFAULT_REMINDER_MS,
  };
}
