import {
  type AnnotatedEntity,
  type CatalogCheck,
  type ClusterFacts,
  describeComponent,
  type EntityStanding,
  type Evaluation,
  judgeCatalog,
  membersInScan,
  toSelection,
} from 'reconciliation-health-engine';

/** By entity ref, what one cluster has of it. */
export type Search = Map<string, EntityStanding['state']>;

/** A context's name need not be the cluster's name in Backstage, so an entity is looked for in each. */
export function searchFor(
  entities: readonly AnnotatedEntity[],
  evaluation: Evaluation,
): Search {
  const search: Search = new Map();
  for (const { ref, query } of entities) {
    if (!query) continue;
    const selection = toSelection(query);
    const members = membersInScan(evaluation.context.graph, selection);
    if (members.size > 0) {
      search.set(ref, 'matched');
      continue;
    }
    const { notChecked } = describeComponent(evaluation, selection);
    const isBlind = notChecked.some(({ needed }) => needed);
    search.set(ref, isBlind ? 'not-searched' : 'unmatched');
  }
  return search;
}

export function catalogFactsOf(
  entities: readonly AnnotatedEntity[],
  search: Search | undefined,
): ClusterFacts['catalog'] {
  return {
    entities,
    matched:
      search &&
      [...search.values()].filter(state => state === 'matched').length,
  };
}

export function catalogCheckOf(
  entities: readonly AnnotatedEntity[],
  clusters: readonly { search?: Search }[],
): CatalogCheck {
  const stateOf = ({ ref }: AnnotatedEntity) => {
    const states = clusters.map(({ search }) => search?.get(ref));
    if (states.includes('matched')) return 'matched';
    return states.every(state => state === 'unmatched')
      ? 'unmatched'
      : 'not-searched';
  };
  return judgeCatalog(
    entities.map(entity => ({ ...entity, state: stateOf(entity) })),
  );
}
