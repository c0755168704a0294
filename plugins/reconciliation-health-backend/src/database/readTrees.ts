import type { Knex } from 'knex';
import type { RunningObject } from 'reconciliation-health-engine';
import type { ObjectTreeRow } from './tables';

export interface StoredObject extends RunningObject {
  /** For a pod: whom the cluster names as its owners. */
  owners?: string[];
}

export interface StoredTree {
  objects: StoredObject[];
  omitted: number;
}

/** An entity's trees by the name of each cluster that is scanned, leaving out those that answer an earlier query. */
export async function readTrees(
  db: Knex,
  entityRef: string,
  queryHash: string,
): Promise<Map<string, StoredTree>> {
  const rows: Pick<ObjectTreeRow, 'cluster' | 'tree'>[] = await db(
    'object_trees',
  )
    .join('clusters', 'clusters.name', 'object_trees.cluster')
    .where({ entity_ref: entityRef, query_hash: queryHash, active: true })
    .orderBy('cluster')
    .select('cluster', 'tree');
  return new Map(rows.map(({ cluster, tree }) => [cluster, JSON.parse(tree)]));
}
