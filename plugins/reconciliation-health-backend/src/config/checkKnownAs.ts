import { comparableName } from 'reconciliation-health-engine';
import { isLocalAlias } from '../util/isLocalAlias';
import { invalidConfig } from './invalidConfig';
import type { ClusterSettings } from './Settings';

function problemWith(alias: string): string | undefined {
  if (!/^\S(.*\S)?$/.test(alias))
    return 'expected a server URL, an Argo CD cluster name or namespace/name, without spaces around it';
  if (alias.includes('://') && !isServerUrl(alias))
    return 'expected an http(s) URL without a user name, password or query';
  return isLocalAlias(alias)
    ? `'${alias}' always means the cluster that holds the Application`
    : undefined;
}

function isServerUrl(text: string): boolean {
  return /^https?:\/\/[^@?#]+$/i.test(text) && URL.canParse(text);
}

/** A name that meant two clusters would lead findings, and actions, to the wrong one. */
export function checkKnownAs(
  clusters: readonly ClusterSettings[],
  path: string,
): void {
  const claims = new Map(clusters.map(({ name }) => [name, name]));
  clusters.forEach(({ name, knownAs = [] }, clusterIndex) =>
    knownAs.forEach((alias, index) => {
      const key = `${path}[${clusterIndex}].knownAs[${index}]`;
      const problem = problemWith(alias);
      if (problem) throw invalidConfig(key, problem);
      const claimant = claims.get(comparableName(alias)) ?? name;
      if (claimant !== name)
        throw invalidConfig(
          key,
          `'${alias}' already means cluster '${claimant}', so it cannot mean '${name}' too`,
        );
      claims.set(comparableName(alias), name);
    }),
  );
}
