import { type Config, ConfigReader } from '@backstage/config';
import { checkKnownAs } from './checkKnownAs';
import { invalidConfig, refuseUnknownKeys } from './invalidConfig';
import { readActionSettings } from './readActionSettings';
import { readClusterSettings } from './readClusterSettings';
import { readEnvironments } from './readEnvironments';
import { readGroupRefs } from './readGroupRefs';
import { kindsToWatch, readKinds, statesConvention } from './readKinds';
import { readKubernetesSettings } from './readKubernetesSettings';
import { readLinks } from './readLinks';
import { readNamespaces } from './readNamespaces';
import { readNotificationSettings } from './readNotificationSettings';
import { readTiming } from './readTiming';
import type { ClusterSettings, Settings } from './Settings';

const ROOT = 'reconciliationHealth';

/** Throws on a wrong value, naming its key. */
export function readSettings(rootConfig: Config): Settings {
  const config = rootConfig.getOptionalConfig(ROOT) ?? new ConfigReader({});
  refuseUnknownKeys(config, ROOT, [
    'schedule',
    'staleAfter',
    'requireConsentToView',
    'departedAfter',
    'keepHistoryFor',
    'admins',
    'auditors',
    'permissions',
    'gitOpsNamespaces',
    'kinds',
    'clusters',
    'trustedAuthProviders',
    'maxObjectsPerCluster',
    'actions',
    'environments',
    'notifications',
    'links',
    // Read by the scaffolder's module.
    'scaffolder',
  ]);
  const kinds = readKinds(config, ROOT);
  const clusters = readClusters(config);
  const kubernetes = readKubernetesSettings(rootConfig);
  const actions = readActionSettings(
    config.getOptionalConfig('actions') ?? new ConfigReader({}),
    `${ROOT}.actions`,
  );
  return {
    ...readTiming(config, ROOT),
    requireConsentToView:
      config.getOptionalBoolean('requireConsentToView') ?? false,
    admins: readGroupRefs(config, ROOT, 'admins') ?? [],
    auditors: readGroupRefs(config, ROOT, 'auditors') ?? [],
    ownResourceTypes: readOwnResourceTypes(config),
    gitOpsNamespaces: readNamespaces(config, ROOT, 'gitOpsNamespaces'),
    kinds: kindsToWatch(kinds),
    conventions: kinds.filter(statesConvention),
    clusters,
    kubernetes,
    trustedAuthProviders:
      config.getOptionalStringArray('trustedAuthProviders') ?? [],
    maxObjectsPerCluster: readMaxObjects(config),
    links: readLinks(config, ROOT),
    environments: config.has('environments')
      ? readEnvironments(config, ROOT, [
          ...clusters.keys(),
          ...actions.clusters.keys(),
          ...kubernetes.fixedClusters,
        ])
      : [],
    actions,
    notifications: readNotificationSettings(
      config.getOptionalConfig('notifications') ?? new ConfigReader({}),
      `${ROOT}.notifications`,
    ),
  };
}

function readOwnResourceTypes(config: Config): boolean | undefined {
  const permissions = config.getOptionalConfig('permissions');
  if (!permissions) return undefined;
  refuseUnknownKeys(permissions, `${ROOT}.permissions`, ['ownResourceTypes']);
  return permissions.getOptionalBoolean('ownResourceTypes');
}

function readMaxObjects(config: Config): number | undefined {
  const key = 'maxObjectsPerCluster';
  const count = config.getOptionalNumber(key);
  if (count === undefined || (Number.isInteger(count) && count > 0))
    return count;
  throw invalidConfig(`${ROOT}.${key}`, 'expected a whole number above zero');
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
  checkKnownAs([...clusters.values()], `${ROOT}.clusters`);
  return clusters;
}
