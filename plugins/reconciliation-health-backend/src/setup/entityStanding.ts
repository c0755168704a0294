import type {
  AnnotatedEntity,
  EntityStanding,
} from 'reconciliation-health-engine';
import type { OverviewRow } from '../overview/OverviewRow';

export function annotatedEntity({ entity }: OverviewRow): AnnotatedEntity {
  const { ref, query, invalidReason } = entity;
  return invalidReason === undefined ? { ref, query } : { ref, invalidReason };
}

function stateOf({ search, item }: OverviewRow): EntityStanding['state'] {
  if (search.foundIn.length > 0) return 'matched';
  if (item.deletion) return 'deleted';
  return search.isComplete ? 'unmatched' : 'not-searched';
}

/** Until the Kubernetes plugin has listed its clusters, any name may be one of them. */
export function entityStanding(
  row: OverviewRow,
  isListed: boolean,
): EntityStanding {
  const { unknownClusters, whyNoCluster } = row.search;
  return {
    ...annotatedEntity(row),
    state: stateOf(row),
    elsewhere: row.item.elsewhere?.map(({ cluster }) => cluster),
    ...(isListed && { unknownClusters, whyNoCluster }),
  };
}
