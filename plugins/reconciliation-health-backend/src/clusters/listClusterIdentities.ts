import type { Knex } from 'knex';
import {
  type ClusterIdentity,
  comparableName,
} from 'reconciliation-health-engine';
import type { Settings } from '../config/Settings';
import { AddressStore, type ClusterAddress } from '../database/AddressStore';
import { ClusterStore } from '../database/ClusterStore';
import { isLocalAlias } from '../util/isLocalAlias';

/** What each cluster that is scanned or acted on is called, in the order of their names. */
export async function listClusterIdentities({
  db,
  settings,
}: {
  db: Knex;
  settings: Pick<Settings, 'clusters' | 'actions'>;
}): Promise<ClusterIdentity[]> {
  const scanned = await new ClusterStore(db).list();
  return identitiesOf(
    [...scanned.map(({ name }) => name), ...settings.actions.clusters.keys()],
    settings.clusters,
    await new AddressStore(db).list(),
  );
}

/** A URL that several clusters share means none of them, unless `knownAs` gives it to one. */
export function identitiesOf(
  names: readonly string[],
  configured: Settings['clusters'],
  addresses: readonly ClusterAddress[],
): ClusterIdentity[] {
  const meanings = new Map<string, string | undefined>();
  for (const { cluster, url } of addresses) {
    if (!names.includes(cluster) || isLocalAlias(url)) continue;
    const alias = comparableName(url);
    const isShared = meanings.has(alias) && meanings.get(alias) !== cluster;
    meanings.set(alias, isShared ? undefined : cluster);
  }
  for (const { name, knownAs = [] } of configured.values())
    for (const alias of knownAs) meanings.set(comparableName(alias), name);

  return [...new Set(names)].sort().map(name => ({
    name,
    knownAs: [...meanings.keys()]
      .filter(alias => meanings.get(alias) === name)
      .sort(),
  }));
}
