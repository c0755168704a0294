import type { ProfiledEntityRow } from '../entities/EntityStore';
import type { EntityQuery } from '../entities/EntityQuery';

/** An entity as the catalog last listed it. Each change makes a new object. */
export interface IndexedEntity {
  ref: string;
  /** Lower case, as is `searchText`. */
  name: string;
  searchText: string;
  title?: string;
  owners: string[];
  system?: string;
  version?: string;
  invalidReason?: string;
  query: EntityQuery;
  queryHash: string;
  revision: number;
}

export function toIndexedEntity(row: ProfiledEntityRow): IndexedEntity {
  const name = row.entity_ref.slice(row.entity_ref.indexOf('/') + 1);
  return {
    ref: row.entity_ref,
    name,
    searchText: `${name}\n${row.title ?? ''}`.toLocaleLowerCase('en-US'),
    title: row.title ?? undefined,
    owners: JSON.parse(row.owners),
    system: row.system ?? undefined,
    version: row.version ?? undefined,
    invalidReason: row.invalid_reason ?? undefined,
    query: JSON.parse(row.query),
    queryHash: row.query_hash,
    revision: row.revision,
  };
}
