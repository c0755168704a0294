import { EntityRow } from '../database/tables';
import { EntityQuery } from './EntityQuery';

export interface StoredEntity {
  entityRef: string;
  query: EntityQuery;
  queryHash: string;
  /** Since which it has had this query. */
  revision: number;
}

export function toStoredEntity(row: EntityRow): StoredEntity {
  return {
    entityRef: row.entity_ref,
    query: JSON.parse(row.query),
    queryHash: row.query_hash,
    revision: row.revision,
  };
}
