import { type Config, ConfigReader } from '@backstage/config';
import type { GroupKind } from 'reconciliation-health-engine';
import { invalidConfig, refuseUnknownKeys } from './invalidConfig';
import { readClusterSettings } from './readClusterSettings';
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
    'kinds',
    'clusters',
  ]);
  return {
    ...readTiming(config, ROOT),
    requireConsentToView:
      config.getOptionalBoolean('requireConsentToView') ?? false,
    kinds: (config.getOptionalConfigArray('kinds') ?? []).map(readKind),
    clusters: readClusters(config),
  };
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
