import { Config } from '@backstage/config';
import { Scope } from 'reconciliation-health-engine';
import { invalidConfig, refuseUnknownKeys } from './invalidConfig';

export interface Environment {
  name: string;
  clusters: string[];
  /** Patterns. Without them, all that no other environment's patterns take. */
  namespaces?: string[];
}

const PATTERN = /^[a-z0-9*][a-z0-9*-]{0,62}$/;

export function readEnvironments(config: Config, root: string): Environment[] {
  const environments: Environment[] = [];
  config.getOptionalConfigArray('environments')?.forEach((entry, index) => {
    const path = `${root}.environments[${index}]`;
    refuseUnknownKeys(entry, path, ['name', 'clusters', 'namespaces']);
    const name = entry.getString('name');
    const clusters = entry.getStringArray('clusters');
    const namespaces = entry.getOptionalStringArray('namespaces');
    if (environments.some(one => one.name === name))
      throw invalidConfig(`${path}.name`, `'${name}' is listed twice`);
    if (clusters.length === 0)
      throw invalidConfig(`${path}.clusters`, 'expected at least one cluster');
    if (
      namespaces?.length === 0 ||
      namespaces?.some(pattern => !PATTERN.test(pattern))
    )
      throw invalidConfig(
        `${path}.namespaces`,
        'expected namespace names in lower case, in which * stands for any text',
      );
    const rival = environments.find(
      one =>
        !one.namespaces &&
        !namespaces &&
        one.clusters.some(cluster => clusters.includes(cluster)),
    );
    if (rival)
      throw invalidConfig(
        `${path}.clusters`,
        `'${rival.name}' has all of one of these clusters too. Give one of them namespaces`,
      );
    environments.push({ name, clusters, namespaces });
  });
  return environments;
}

/** A namespace that another environment's patterns take as well is left out, since it may be that one's. */
export function scopeOfEnvironment(
  environment: Environment,
  all: readonly Environment[],
): Scope {
  const placeOf = ({ clusters, namespaces }: Environment) => ({
    clusters,
    namespaces,
  });
  return {
    within: [placeOf(environment)],
    except: all
      .filter(other => other !== environment && other.namespaces)
      .map(placeOf),
  };
}
