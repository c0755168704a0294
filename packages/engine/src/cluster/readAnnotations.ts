import { entityAnnotations } from '../model/entityAnnotations';
import type { Selection } from '../model/Selection';
import { parseLabelSelector } from './graph/labelSelector';

/**
 * What an entity's annotations ask for, checked and normalised. Plain JSON.
 * @public
 */
export interface AnnotationQuery {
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
}

/**
 * The others only narrow what these select.
 * @public
 */
export const selectingAnnotations: readonly string[] = [
  entityAnnotations.kubernetesId,
  entityAnnotations.labelSelector,
  entityAnnotations.argoAppName,
  entityAnnotations.argoAppSelector,
];

/**
 * Gives nothing where no annotation selects objects, and throws for one that is invalid.
 * @public
 */
export function readAnnotations(
  annotations: Readonly<Record<string, unknown>>,
): AnnotationQuery | undefined {
  function checked<T>(key: string, read: (value: string) => T): T | undefined {
    const value = annotations[key] ?? '';
    try {
      if (typeof value !== 'string')
        throw new Error('it must be text, so put it in quotes');
      return value.trim() ? read(value.trim()) : undefined;
    } catch (error) {
      throw new Error(
        `The annotation ${key} is invalid: ${(error as Error).message}`,
      );
    }
  }
  const text = (key: string) => checked(key, value => value);

  if (!selectingAnnotations.some(text)) return undefined;
  // Stored queries are compared as JSON, so the keys keep their order.
  return {
    id: text(entityAnnotations.kubernetesId),
    labelSelector: checked(entityAnnotations.labelSelector, readSelector),
    namespaces:
      checked(entityAnnotations.namespaces, readNamespaces) ??
      checked(entityAnnotations.namespace, readNamespaces),
    clusters:
      checked(entityAnnotations.clusters, readList) ??
      checked(entityAnnotations.cluster, readList),
    argoName: text(entityAnnotations.argoAppName),
    argoSelector: checked(entityAnnotations.argoAppSelector, readSelector),
    argoNamespace: checked(entityAnnotations.argoAppNamespace, readNamespace),
  };
}

/** @public */
export function toSelection(query: AnnotationQuery): Selection {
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

/** @public */
export function isNamespaceName(name: string): boolean {
  return /^[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?$/.test(name);
}

function parse(selector: string | undefined) {
  return selector ? parseLabelSelector(selector) : undefined;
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
  if (!isNamespaceName(name))
    throw new Error(`"${name}" is not a namespace name`);
  return name;
}
