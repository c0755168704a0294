import type { ClusterObject } from '../model/ClusterObject';
import type { ClusterGraph } from './graph/ClusterGraph';
import { Application } from './kinds/argo/Application';
import { CustomResourceDefinition } from './kinds/core/CustomResourceDefinition';
import { Namespace } from './kinds/core/Namespace';
import { HelmRelease } from './kinds/flux/HelmRelease';
import { Kustomization } from './kinds/flux/Kustomization';

const ARGO_CASCADE_FINALIZER = 'resources-finalizer.argocd.argoproj.io';

export function argoSyncOptionsOf(object: ClusterObject): string[] {
  return (object.annotations['argocd.argoproj.io/sync-options'] ?? '')
    .split(',')
    .map(option => option.trim());
}

export function hasArgoCascade(application: Application): boolean {
  return application.finalizers.some(finalizer =>
    finalizer.startsWith(ARGO_CASCADE_FINALIZER),
  );
}

function isKeptByHelm(object: ClusterObject): boolean {
  return object.annotations['helm.sh/resource-policy'] === 'keep';
}

export function isSparedByArgo(
  application: Application,
  object: ClusterObject,
): boolean {
  const own = argoSyncOptionsOf(object).find(option =>
    option.startsWith('Delete='),
  );
  const option =
    own ??
    application.spec.syncPolicy?.syncOptions?.find(one =>
      one.startsWith('Delete='),
    );
  return (
    option === 'Delete=false' ||
    CustomResourceDefinition.is(object) ||
    isKeptByHelm(object)
  );
}

export function isSparedByKustomize({
  labels,
  annotations,
}: ClusterObject): boolean {
  const isSet = (key: string, value: string) =>
    [labels, annotations].some(
      map => map[`${Kustomization.group}/${key}`]?.toLowerCase() === value,
    );
  return (
    isSet('prune', 'disabled') ||
    isSet('reconcile', 'disabled') ||
    isSet('ssa', 'ignore')
  );
}

export function prunesOnDeletion({ spec }: Kustomization): boolean {
  const { deletionPolicy = 'MirrorPrune', prune = false, suspend } = spec;
  return (
    !suspend &&
    (deletionPolicy === 'MirrorPrune' ? prune : deletionPolicy !== 'Orphan')
  );
}

function managedCascade(
  graph: ClusterGraph,
  root: ClusterObject,
): ClusterObject[] {
  const managed = graph.targetsOf(root, 'manages');
  if (Application.is(root))
    return hasArgoCascade(root)
      ? managed.filter(object => !isSparedByArgo(root, object))
      : [];
  if (Kustomization.is(root))
    return prunesOnDeletion(root)
      ? managed.filter(object => !isSparedByKustomize(object))
      : [];
  if (!HelmRelease.is(root) || root.spec.suspend) return [];
  return managed.filter(
    object => !isKeptByHelm(object) && !object.annotations['helm.sh/hook'],
  );
}

export function instancesOf(
  graph: ClusterGraph,
  { spec }: CustomResourceDefinition,
): readonly ClusterObject[] {
  return graph.list({ group: spec.group ?? '', kind: spec.names?.kind ?? '' });
}

/** What goes directly with an object when it is deleted, as far as the live objects tell. */
export function cascadeOf(
  graph: ClusterGraph,
  object: ClusterObject,
): readonly ClusterObject[] {
  if (Namespace.is(object)) return graph.contentsOf(object.name);
  if (CustomResourceDefinition.is(object)) return instancesOf(graph, object);
  const owned = object.finalizers.includes('orphan')
    ? []
    : graph.targetsOf(object, 'owns');
  return [...owned, ...managedCascade(graph, object)];
}
