import { type Config, ConfigReader } from '@backstage/config';
import { Scope } from 'reconciliation-health-engine';
import { Environment } from './Environment';
import { invalidConfig, refuseUnknownKeys } from './invalidConfig';
import { contestedBy, isNarrower } from './namespacePatterns';
import { readChangeRules } from './readChangeRules';

type Listed = Omit<Environment, 'scope'> & { path: string };

const PATTERN = /^[a-z0-9*][a-z0-9*-]{0,62}$/;
/** Comparing two patterns takes far longer with each further one. */
const MAX_WILDCARDS = 3;

function readClusterNames(
  entry: Config,
  path: string,
  known: readonly string[],
): string[] {
  const clusters = entry.getStringArray('clusters');
  if (clusters.length === 0)
    throw invalidConfig(`${path}.clusters`, 'expected at least one cluster');
  // A misspelt name would leave that cluster without its policy.
  const at = clusters.findIndex(name => !known.includes(name));
  if (at >= 0)
    throw invalidConfig(
      `${path}.clusters[${at}]`,
      `unknown cluster '${clusters[at]}'. If the Kubernetes plugin finds it only while it runs, list its name under reconciliationHealth.clusters`,
    );
  return clusters;
}

function readPatterns(entry: Config, path: string): string[] | undefined {
  const patterns = entry.getOptionalStringArray('namespaces');
  if (
    patterns?.length === 0 ||
    patterns?.some(
      one => !PATTERN.test(one) || one.split('*').length - 1 > MAX_WILDCARDS,
    )
  )
    throw invalidConfig(
      `${path}.namespaces`,
      `expected namespace names in lower case, each with at most ${MAX_WILDCARDS} *, which stand for any text`,
    );
  return patterns;
}

/** Every namespace needs one winner: the narrowest pattern, or else the environment without patterns. */
function refuseOverlaps(all: readonly Listed[], cluster: string): void {
  const here = all.filter(({ clusters }) => clusters.includes(cluster));
  const patterns = here.flatMap(({ namespaces = [] }) => namespaces);
  here.forEach(({ path, namespaces }, index) => {
    for (const rival of here.slice(0, index)) {
      if (!namespaces && !rival.namespaces)
        throw invalidConfig(
          `${path}.clusters`,
          `'${rival.name}' has all of cluster '${cluster}' too. Give one of them namespaces`,
        );
      for (const own of namespaces ?? [])
        for (const other of rival.namespaces ?? []) {
          const contested = contestedBy(own, other, patterns);
          if (contested.length > 0)
            throw invalidConfig(
              `${path}.namespaces`,
              `in cluster '${cluster}', '${own}' overlaps with '${other}' of '${
                rival.name
              }', and neither is the narrower. ${
                own === other
                  ? 'Remove it from one of them'
                  : `Add '${contested.join(
                      "' and '",
                    )}' to the one that should win`
              }`,
            );
        }
    }
  });
}

function scopeAmong(environment: Listed, all: readonly Listed[]): Scope {
  const { clusters, namespaces } = environment;
  return {
    within: [{ clusters, namespaces }],
    except: all
      .filter(other => other !== environment)
      .flatMap(other =>
        (other.namespaces ?? []).map(pattern => ({
          clusters: other.clusters,
          namespaces: [pattern],
          unless: namespaces?.filter(own => isNarrower(own, pattern)),
        })),
      ),
  };
}

/** `knownClusters` are the names that the config gives elsewhere. */
export function readEnvironments(
  config: Config,
  root: string,
  knownClusters: readonly string[],
): Environment[] {
  const listed: Listed[] = [];
  config.getOptionalConfigArray('environments')?.forEach((entry, index) => {
    const path = `${root}.environments[${index}]`;
    refuseUnknownKeys(entry, path, [
      'name',
      'clusters',
      'namespaces',
      'notify',
      'actions',
    ]);
    const name = entry.getString('name');
    if (listed.some(one => one.name === name))
      throw invalidConfig(`${path}.name`, `'${name}' is listed twice`);
    listed.push({
      path,
      name,
      clusters: readClusterNames(entry, path, knownClusters),
      namespaces: readPatterns(entry, path),
      notify: entry.getOptionalBoolean('notify') ?? true,
      actions: readChangeRules(
        entry.getOptionalConfig('actions') ?? new ConfigReader({}),
        `${path}.actions`,
      ),
    });
  });
  for (const cluster of new Set(listed.flatMap(({ clusters }) => clusters)))
    refuseOverlaps(listed, cluster);
  return listed.map(one => {
    const { path: _, ...environment } = one;
    return { ...environment, scope: scopeAmong(one, listed) };
  });
}
