import {
  DEFAULT_NAMESPACE,
  type Entity,
  RELATION_DEPENDS_ON,
  RELATION_OWNED_BY,
} from '@backstage/catalog-model';
import { entityAnnotations } from 'backstage-plugin-reconciliation-health-common';
import { parseLabelSelector } from 'reconciliation-health-engine';
import type { Settings } from '../config/Settings';
import { describeError } from '../util/describeError';
import { isNamespaceName } from '../util/isNamespaceName';
import type { EntityQuery } from './EntityQuery';

export type QueryReading =
  | { state: 'no-annotation' }
  | { state: 'invalid'; message: string }
  | { state: 'valid'; query: EntityQuery };

export type QuerySettings = Pick<
  Settings,
  'kubernetes' | 'requireConsentToView'
>;

/** The others only narrow what these select. */
export const selectingAnnotations = [
  entityAnnotations.kubernetesId,
  entityAnnotations.labelSelector,
  entityAnnotations.argoAppName,
  entityAnnotations.argoAppSelector,
];

export function readEntityQuery(
  entity: Entity,
  settings: QuerySettings,
): QueryReading {
  const text = (key: string) =>
    entity.metadata.annotations?.[key]?.trim() || undefined;

  function checked<T>(key: string, read: (value: string) => T): T | undefined {
    const value = text(key);
    try {
      return value === undefined ? undefined : read(value);
    } catch (error) {
      throw new Error(
        `The annotation ${key} is invalid: ${describeError(error)}`,
      );
    }
  }

  if (!selectingAnnotations.some(text)) return { state: 'no-annotation' };
  const byRelation =
    settings.kubernetes.locatesByRelation && !text(entityAnnotations.clusters);
  try {
    const query: EntityQuery = {
      id: text(entityAnnotations.kubernetesId),
      labelSelector: checked(entityAnnotations.labelSelector, readSelector),
      namespaces:
        checked(entityAnnotations.namespaces, readNamespaces) ??
        checked(entityAnnotations.namespace, readNamespaces),
      clusters: byRelation
        ? resourceDependenciesOf(entity)
        : checked(entityAnnotations.clusters, readList) ??
          checked(entityAnnotations.cluster, readList),
      argoName: text(entityAnnotations.argoAppName),
      argoSelector: checked(entityAnnotations.argoAppSelector, readSelector),
      argoNamespace: checked(entityAnnotations.argoAppNamespace, readNamespace),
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

function readSelector(value: string): string {
  parseLabelSelector(value);
  return value;
}

function readList(value: string): string[] {
  const items = value.split(',').map(item => item.trim());
  const names = [...new Set(items.filter(Boolean))].sort();
  if (names.length === 0) throw new Error('it names nothing');
  return names;
}

function readNamespaces(value: string): string[] {
  return readList(value).map(readNamespace);
}

function readNamespace(name: string): string {
  if (!isNamespaceName(name)) {
    throw new Error(`"${name}" is not a namespace name`);
  }
  return name;
}

export function ownersOf({ relations = [] }: Entity): string[] {
  return relations
    .filter(relation => relation.type === RELATION_OWNED_BY)
    .map(relation => relation.targetRef.toLocaleLowerCase('en-US'))
    .sort();
}
