import { Knex } from 'knex';
import { emptyReport } from 'reconciliation-health-engine';
import { ClusterStore } from '../database/ClusterStore';
import { ProfiledEntityRow } from '../entities/EntityStore';
import { batched } from '../util/batched';
import { Stored } from './sumUpEntity';

interface StoredHealth
  extends Pick<
    Stored,
    | 'clusters'
    | 'clusterDependencies'
    | 'mayLackClusters'
    | 'reportedIn'
    | 'reports'
  > {
  /** The revision since which the entity has had this query, if it is known by it. */
  known?: number;
}

/** Gives what is stored for a query, leaving out what answers an earlier one. */
export type StoredByQuery = (queryHash: string) => StoredHealth;

/** Reads what is stored of an entity. Many views at once share their queries. */
export function storedHealthIn(
  db: Knex,
): (entityRef: string) => Promise<StoredByQuery> {
  const store = new ClusterStore(db);
  let isComplete = false;
  return batched(async (entityRefs: readonly string[]) => {
    // In this order, the reports are at least as new as the clusters say they are.
    isComplete ||= await store.isComplete();
    const mayLackClusters = !isComplete;
    const clusters = await store.list();
    const rows: (Pick<
      ProfiledEntityRow,
      | 'entity_ref'
      | 'query_hash'
      | 'revision'
      | 'missing'
      | 'cluster_dependencies'
    > & { cluster: string | null; answers: string; report: string })[] =
      await db('entities as e')
        .leftJoin('reports as r', 'r.entity_ref', 'e.entity_ref')
        .whereIn('e.entity_ref', entityRefs)
        .select(
          'e.entity_ref',
          'e.query_hash',
          'e.revision',
          'e.missing',
          'e.cluster_dependencies',
          'r.cluster',
          'r.query_hash as answers',
          'r.report',
        );
    const byEntity = Map.groupBy(rows, row => row.entity_ref);
    return entityRefs.map(entityRef => (queryHash: string) => {
      const own = byEntity.get(entityRef) ?? [];
      return {
        clusters,
        mayLackClusters,
        known: own.find(row => row.query_hash === queryHash && !row.missing)
          ?.revision,
        clusterDependencies: JSON.parse(own[0]?.cluster_dependencies ?? '[]'),
        reportedIn: own.flatMap(({ cluster }) => cluster ?? []),
        // A report that an earlier version stored may lack a part.
        reports: new Map(
          own.flatMap(({ cluster, answers, report }) =>
            cluster !== null && answers === queryHash
              ? [[cluster, { ...emptyReport, ...JSON.parse(report) }]]
              : [],
          ),
        ),
      };
    });
  });
}
