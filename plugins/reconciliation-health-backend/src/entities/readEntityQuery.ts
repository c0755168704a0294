import {
  DEFAULT_NAMESPACE,
  type Entity,
  RELATION_DEPENDS_ON,
  RELATION_OWNED_BY,
} from '@backstage/catalog-model';
import { entityAnnotations } from 'backstage-plugin-reconciliation-health-common';
import { readAnnotations } from 'reconciliation-health-engine';
import type { Settings } from '../config/Settings';
import { describeError } from '../util/describeError';
import type { EntityQuery } from './EntityQuery';

export type QueryReading =
  | { state: 'no-annotation' }
  | { state: 'invalid'; message: string }
  | { state: 'valid'; query: EntityQuery };

export type QuerySettings = Pick<
  Settings,
  'kubernetes' | 'requireConsentToView'
>;

export function readEntityQuery(
  entity: Entity,
  settings: QuerySettings,
): QueryReading {
  const { annotations = {} } = entity.metadata;
  const byRelation =
    settings.kubernetes.locatesByRelation &&
    !annotations[entityAnnotations.clusters]?.trim();
  try {
    const asked = readAnnotations(annotations);
    if (!asked) return { state: 'no-annotation' };
    const query: EntityQuery = {
      ...asked,
      // The Kubernetes plugin ignores its cluster annotation here. For us it still narrows, since it limits actions.
      clusters: byRelation
        ? resourceDependenciesOf(entity).filter(
            name => asked.clusters?.includes(name) ?? true,
          )
        : asked.clusters,
      consentedTo: settings.requireConsentToView ? ownersOf(entity) : undefined,
      byRelation: byRelation || undefined,
    };
    return { state: 'valid', query };
  } catch (error) {
    return { state: 'invalid', message: describeError(error) };
  }
}

/** As in the Kubernetes plugin, only Resources in the entity's own namespace count, and so does letter case. */
function resourceDependenciesOf(entity: Entity): string[] {
  const prefix = `resource:${entity.metadata.namespace ?? DEFAULT_NAMESPACE}/`;
  const names = (entity.relations ?? [])
    .filter(
      ({ type, targetRef }) =>
        type === RELATION_DEPENDS_ON && targetRef.startsWith(prefix),
    )
    .map(({ targetRef }) => targetRef.slice(prefix.length));
  return [...new Set(names)].sort();
}

export function ownersOf({ relations = [] }: Entity): string[] {
  return relations
    .filter(relation => relation.type === RELATION_OWNED_BY)
    .map(relation => relation.targetRef.toLocaleLowerCase('en-US'))
    .sort();
}
