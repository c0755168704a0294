import {
  parseLabelSelector,
  type Selection,
} from 'reconciliation-health-engine';
import { hash } from '../util/hash';

/** What an entity's annotations ask for, checked and normalised. Plain JSON. */
export interface EntityQuery {
  id?: string;
  labelSelector?: string;
  namespaces?: string[];
  /** Every cluster, if left out. */
  clusters?: string[];
  argoName?: string;
  argoSelector?: string;
  argoNamespace?: string;
  /** The entity's owners, where the cluster's consent is required. */
  consentedTo?: string[];
  /** `clusters` are the names of the Resources that the entity depends on, so some may be no cluster's. */
  byRelation?: true;
}

export function hashQuery(query: EntityQuery): string {
  return hash(JSON.stringify(query));
}

export function toSelection(query: EntityQuery): Selection {
  const { id, namespaces, consentedTo, argoName, argoSelector } = query;
  return {
    id,
    labels: parse(query.labelSelector),
    namespaces,
    consentedTo,
    argo:
      argoName || argoSelector
        ? {
            name: argoName,
            labels: parse(argoSelector),
            namespace: query.argoNamespace,
          }
        : undefined,
  };
}

function parse(selector: string | undefined) {
  return selector ? parseLabelSelector(selector) : undefined;
}
