import type { ClusterObject, OwnerReference } from '../../model/ClusterObject';
import { groupOf, refKey } from '../../model/Ref';
import { readCustomBody } from '../fields/CustomObject';
import {
  arrayOf,
  boolean,
  derived,
  isRecord,
  number,
  object,
  recordOf,
  scalar,
  string,
  stringMap,
  strings,
  timestamp,
} from '../fields/readers';
import { knownKind } from '../kinds/knownKinds';
import { tiesIn } from '../operators/tiesIn';
import { referencesIn } from './referencesIn';

// Annotations hold anything, whole manifests included, so only those that rules read are kept.
const KEPT_ANNOTATION = new RegExp(
  [
    '^reconciliation-health/',
    '^argocd\\.argoproj\\.io/(?:tracking-id|installation-id|hook|hook-delete-policy|sync-wave|sync-options|skip-reconcile|refresh|deletion-approved)$',
    '^(?:meta\\.)?helm\\.sh/',
    '^(?:reconcile|kustomize\\.toolkit|helm\\.toolkit)\\.fluxcd\\.io/',
    '^(?:deployment|batch|cronjob|storageclass)\\.kubernetes\\.io/',
    '^kubectl\\.kubernetes\\.io/default-container$',
    '^pv\\.kubernetes\\.io/(?:provisioned-by|migrated-to)$',
    '/(?:auto-reflects|replicated-at|project-scoped-secret-copy)$',
    '/paused(?:-replicas)?$',
    '^cnpg\\.io/(?:hibernation|fencedInstances)$',
    '^(?:kubernetes\\.io/ingress\\.class|ingressclass\\.kubernetes\\.io/is-default-class)$',
    '^(?:service\\.cilium\\.io/global|io\\.cilium/global-service)$',
  ].join('|'),
);

const owner = derived(
  object({
    apiVersion: string,
    kind: string,
    name: string,
    uid: string,
    controller: boolean,
  }),
  ({ apiVersion, kind, name, uid, controller }): OwnerReference | undefined =>
    kind && name
      ? { group: groupOf(apiVersion), kind, name, uid, controller }
      : undefined,
);

const readMetadata = object({
  name: scalar,
  generateName: scalar,
  namespace: scalar,
  uid: string,
  resourceVersion: scalar,
  generation: number,
  creationTimestamp: timestamp,
  deletionTimestamp: timestamp,
  deletionGracePeriodSeconds: number,
  labels: stringMap,
  annotations: recordOf(scalar, key => KEPT_ANNOTATION.test(key)),
  finalizers: strings,
  ownerReferences: arrayOf(owner),
  managedFields: arrayOf(object({ manager: string })),
});

/** Old versions apply under the name with which every version writes the status of Argo CD's own kinds. */
function isArgoSync(manager: string | undefined, group: string): boolean {
  return (
    manager === 'argocd-controller' ||
    (manager === 'argocd-application-controller' && group !== 'argoproj.io')
  );
}

const noEntries = Object.freeze({});
const noItems = Object.freeze([]);

/**
 * Reduces an object from the API to what rules and plans need. Gives undefined where the
 * `apiVersion`, `kind` or `metadata.name` is missing, and never throws.
 * @public
 */
export function slimObject(raw: unknown): ClusterObject | undefined {
  const slim = slimForScan(raw);
  const references = slim && isRecord(raw) ? referencesIn(raw, slim) : [];
  return slim && references.length > 0 ? { ...slim, references } : slim;
}

/**
 * The same without what only plans need, which is quicker and smaller.
 * @public
 */
export function slimForScan(raw: unknown): ClusterObject | undefined {
  if (!isRecord(raw)) return undefined;
  const apiVersion = string(raw.apiVersion);
  const kind = string(raw.kind);
  const metadata = readMetadata(raw.metadata);
  if (!apiVersion || !kind || !metadata?.name) return undefined;

  // Both event APIs serve the same objects.
  const group =
    groupOf(apiVersion) === 'events.k8s.io' ? '' : groupOf(apiVersion);
  const { name, annotations = noEntries } = metadata;
  const known = knownKind({ group, kind });
  // As kubectl reads a manifest that names no namespace.
  const namespace =
    metadata.namespace || (known?.namespaced ? 'default' : undefined);
  const { spec, status } = known?.readBody(raw) ?? readCustomBody(raw);
  return {
    key: refKey({ group, kind, namespace, name }),
    apiVersion,
    group,
    kind,
    namespace,
    name,
    uid: metadata.uid,
    resourceVersion: metadata.resourceVersion,
    generation: metadata.generation,
    creationTimestamp: metadata.creationTimestamp,
    deletionTimestamp: metadata.deletionTimestamp,
    deletionGracePeriodSeconds: metadata.deletionGracePeriodSeconds,
    labels: metadata.labels ?? noEntries,
    annotations: Object.keys(annotations).length > 0 ? annotations : noEntries,
    finalizers: metadata.finalizers ?? noItems,
    owners: metadata.ownerReferences ?? noItems,
    ...(metadata.managedFields?.some(({ manager }) =>
      isArgoSync(manager, group),
    ) && { isAppliedByArgo: true }),
    ...(kind === 'Job' &&
      metadata.generateName && { generateName: metadata.generateName }),
    ...(!known && tiesIn(raw, { group, kind, namespace, name })),
    spec,
    status,
  };
}
