import type { AnnotationQuery } from 'reconciliation-health-engine';
import { hash } from '../util/hash';

export interface EntityQuery extends AnnotationQuery {
  /** `clusters` are the names of the Resources that the entity depends on, so some may be no cluster's. */
  byRelation?: true;
}

export function hashQuery(query: EntityQuery): string {
  return hash(JSON.stringify(query));
}
