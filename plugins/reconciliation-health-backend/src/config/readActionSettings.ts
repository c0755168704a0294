import { type Config, ConfigReader } from '@backstage/config';
import { invalidConfig, refuseUnknownKeys } from './invalidConfig';
import { directAccessKeys, readDirectAccess } from './readClusterSettings';
import { readNamespaces } from './readNamespaces';
import { readOptionalMillis } from './readTiming';
import type { ActionSettings, DirectAccess } from './Settings';

const DEFAULT_PLAN_EXPIRY_MS = 600_000;
const DEFAULT_APPROVAL_EXPIRY_MS = 86_400_000;
const DEFAULT_CHECK_TIMEOUT_MS = 10_000;
const MIN_KEY_LENGTH = 32;
const DEFAULT_TEARDOWN = {
  attempts: 5,
  backoffMs: 10_000,
  startTimeoutMs: 120_000,
};
const MAX_TEARDOWN_ATTEMPTS = 20;

export function readActionSettings(
  config: Config,
  path: string,
): ActionSettings {
  refuseUnknownKeys(config, path, [
    'encryptionKey',
    'planExpiry',
    'approvalExpiry',
    'checkTimeout',
    'servicePrincipals',
    'systemNamespaces',
    'teardown',
    'clusters',
  ]);
  const encryptionKey = config.getOptionalString('encryptionKey');
  if (encryptionKey && encryptionKey.length < MIN_KEY_LENGTH) {
    throw invalidConfig(
      `${path}.encryptionKey`,
      `expected at least ${MIN_KEY_LENGTH} characters, as from "openssl rand -base64 32"`,
    );
  }
  return {
    encryptionKey,
    planExpiryMs:
      readOptionalMillis(config, path, 'planExpiry') ?? DEFAULT_PLAN_EXPIRY_MS,
    approvalExpiryMs:
      readOptionalMillis(config, path, 'approvalExpiry') ??
      DEFAULT_APPROVAL_EXPIRY_MS,
    checkTimeoutMs:
      readOptionalMillis(config, path, 'checkTimeout') ??
      DEFAULT_CHECK_TIMEOUT_MS,
    servicePrincipals: config.getOptionalStringArray('servicePrincipals') ?? [],
    systemNamespaces: readNamespaces(config, path, 'systemNamespaces') ?? [],
    teardown: readTeardown(
      config.getOptionalConfig('teardown') ?? new ConfigReader({}),
      `${path}.teardown`,
    ),
    clusters: readCredentials(config, path),
  };
}

function readTeardown(
  config: Config,
  path: string,
): ActionSettings['teardown'] {
  refuseUnknownKeys(config, path, ['attempts', 'backoff', 'startTimeout']);
  const attempts =
    config.getOptionalNumber('attempts') ?? DEFAULT_TEARDOWN.attempts;
  if (
    !Number.isInteger(attempts) ||
    attempts < 1 ||
    attempts > MAX_TEARDOWN_ATTEMPTS
  )
    throw invalidConfig(
      `${path}.attempts`,
      `expected a whole number from 1 to ${MAX_TEARDOWN_ATTEMPTS}`,
    );
  return {
    attempts,
    backoffMs:
      readOptionalMillis(config, path, 'backoff') ?? DEFAULT_TEARDOWN.backoffMs,
    startTimeoutMs:
      readOptionalMillis(config, path, 'startTimeout') ??
      DEFAULT_TEARDOWN.startTimeoutMs,
  };
}

function readCredentials(
  config: Config,
  root: string,
): Map<string, DirectAccess> {
  const clusters = new Map<string, DirectAccess>();
  config.getOptionalConfigArray('clusters')?.forEach((entry, index) => {
    const path = `${root}.clusters[${index}]`;
    refuseUnknownKeys(entry, path, ['name', ...directAccessKeys]);
    const name = entry.getString('name');
    if (clusters.has(name))
      throw invalidConfig(`${path}.name`, `'${name}' is listed twice`);
    const access = readDirectAccess(entry, path);
    if (!access) {
      throw invalidConfig(
        path,
        "actions need a credential of their own: give 'kubeconfig', 'inCluster' or 'url'",
      );
    }
    clusters.set(name, access);
  });
  return clusters;
}
