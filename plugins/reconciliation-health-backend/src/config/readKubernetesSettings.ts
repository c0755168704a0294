import type { Config } from '@backstage/config';
import type { KubernetesSettings } from './Settings';

/** The one cluster of the locator `localKubectlProxy`. */
const LOCAL = 'local';

/** The others ask a catalog or a cloud, whose answer can lack a cluster without an error. */
const FIXED_LOCATORS = ['config', 'localKubectlProxy'];

export function readKubernetesSettings(rootConfig: Config): KubernetesSettings {
  const locators =
    rootConfig.getOptionalConfigArray('kubernetes.clusterLocatorMethods') ?? [];
  const typeOf = (locator: Config) => locator.getOptionalString('type') ?? '';
  const types = locators.map(typeOf);
  return {
    fixedClusters: locators
      .filter(locator => typeOf(locator) === 'config')
      .flatMap(locator => locator.getOptionalConfigArray('clusters') ?? [])
      .flatMap(cluster => cluster.getOptionalString('name') ?? [])
      .concat(types.includes('localKubectlProxy') ? LOCAL : []),
    discovers: types.some(type => !FIXED_LOCATORS.includes(type)),
    locatesByRelation:
      rootConfig.getOptionalString('kubernetes.serviceLocatorMethod.type') ===
      'catalogRelation',
  };
}
