import type { Config } from '@backstage/config';
import { isNamespaceName } from 'reconciliation-health-engine';
import { invalidConfig, refuseUnknownKeys } from './invalidConfig';
import type { ClusterSettings, DirectAccess } from './Settings';

/** Each way to connect directly, with the keys that only it takes. */
const companionKeys = {
  kubeconfig: ['context'],
  inCluster: [],
  url: ['token', 'caData', 'caFile', 'skipTLSVerify'],
};

export const directAccessKeys = Object.entries(companionKeys).flat(2);

export function readClusterSettings(
  config: Config,
  path: string,
): ClusterSettings {
  refuseUnknownKeys(config, path, [
    'name',
    'exclude',
    'namespaces',
    'knownAs',
    ...directAccessKeys,
  ]);
  const namespaces = config.getOptionalStringArray('namespaces');
  if (namespaces && !(namespaces.length && namespaces.every(isNamespaceName))) {
    throw invalidConfig(
      `${path}.namespaces`,
      'expected at least one namespace name, in lower case',
    );
  }
  return {
    name: config.getString('name'),
    exclude: config.getOptionalBoolean('exclude') ?? false,
    namespaces,
    knownAs: config.getOptionalStringArray('knownAs'),
    direct: readDirectAccess(config, path),
  };
}

export function readDirectAccess(
  config: Config,
  path: string,
): DirectAccess | undefined {
  const [way, secondWay] = Object.keys(companionKeys).filter(key =>
    key === 'inCluster' ? config.getOptionalBoolean(key) : config.has(key),
  );
  if (secondWay) {
    throw invalidConfig(`${path}.${secondWay}`, `cannot go with '${way}'`);
  }
  for (const [owner, keys] of Object.entries(companionKeys)) {
    const stray = keys.find(key => owner !== way && config.has(key));
    if (stray) throw invalidConfig(`${path}.${stray}`, `needs '${owner}'`);
  }

  switch (way) {
    case 'kubeconfig':
      return {
        kubeconfig: config.getString('kubeconfig'),
        context: config.getOptionalString('context'),
      };
    case 'inCluster':
      return { inCluster: true };
    case 'url':
      return {
        url: readUrl(config, path),
        token: config.getString('token'),
        caData: config.getOptionalString('caData'),
        caFile: config.getOptionalString('caFile'),
        skipTLSVerify: config.getOptionalBoolean('skipTLSVerify'),
      };
    default:
      return undefined;
  }
}

function readUrl(config: Config, path: string): string {
  const url = config.getString('url');
  if (!/^https?:\/\/[^@]+$/.test(url) || !URL.canParse(url)) {
    throw invalidConfig(
      `${path}.url`,
      'expected an http(s) URL without a user name or password',
    );
  }
  return url;
}
