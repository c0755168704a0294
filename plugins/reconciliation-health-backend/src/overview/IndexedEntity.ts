import { shortRef } from 'backstage-plugin-reconciliation-health-common';
import type { EntityQuery } from '../entities/EntityQuery';
import type { ProfiledEntityRow } from '../entities/EntityStore';

/** An entity as the catalog last listed it. Each change makes a new object. */
export interface IndexedEntity {
  ref: string;
  /** What its row shows: its title, or else its short ref. Lower case, as is `searchText`. */
  name: string;
  searchText: string;
  title?: string;
  owners: string[];
  system?: string;
  version?: string;
  traits?: string;
  invalidReason?: string;
  query: EntityQuery;
  queryHash: string;
  revision: number;
  clusterDependencies: string[];
}

export function toIndexedEntity(row: ProfiledEntityRow): IndexedEntity {
  const name = (row.title ?? shortRef(row.entity_ref)).toLocaleLowerCase(
    'en-US',
  );
  return {
    ref: row.entity_ref,
    name,
    searchText: `${name}\n${shortRef(row.entity_ref)}`,
    title: row.title ?? undefined,
    owners: JSON.parse(row.owners),
    system: row.system ?? undefined,
    version: row.version ?? undefined,
    traits: row.traits ?? undefined,
    invalidReason: row.invalid_reason ?? undefined,
    query: JSON.parse(row.query),
    queryHash: row.query_hash,
    revision: row.revision,
    clusterDependencies: JSON.parse(row.cluster_dependencies ?? '[]'),
  };
}
