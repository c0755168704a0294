import type { Config } from '@backstage/config';
import { isNamespaceName } from '../util/isNamespaceName';
import { invalidConfig, refuseUnknownKeys } from './invalidConfig';
import { directAccessKeys, readDirectAccess } from './readClusterSettings';
import { readOptionalMillis } from './readTiming';
import type { ActionSettings, DirectAccess } from './Settings';

const DEFAULT_PLAN_EXPIRY_MS = 600_000;
const MIN_KEY_LENGTH = 32;

export function readActionSettings(
  config: Config,
  path: string,
): ActionSettings {
  refuseUnknownKeys(config, path, [
    'encryptionKey',
    'planExpiry',
    'servicePrincipals',
    'systemNamespaces',
    'clusters',
  ]);
  const encryptionKey = config.getOptionalString('encryptionKey');
  if (encryptionKey && encryptionKey.length < MIN_KEY_LENGTH) {
    throw invalidConfig(
      `${path}.encryptionKey`,
      `expected at least ${MIN_KEY_LENGTH} characters, as from "openssl rand -base64 32"`,
    );
  }
  const systemNamespaces =
    config.getOptionalStringArray('systemNamespaces') ?? [];
  if (!systemNamespaces.every(isNamespaceName)) {
    throw invalidConfig(
      `${path}.systemNamespaces`,
      'expected namespace names, in lower case',
    );
  }
  return {
    encryptionKey,
    planExpiryMs:
      readOptionalMillis(config, path, 'planExpiry') ?? DEFAULT_PLAN_EXPIRY_MS,
    servicePrincipals: config.getOptionalStringArray('servicePrincipals') ?? [],
    systemNamespaces,
    clusters: readCredentials(config, path),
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
