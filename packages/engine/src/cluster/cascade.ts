import type { ClusterObject } from '../model/ClusterObject';
import { unique } from '../model/util/collections';
import type { ClusterGraph } from './graph/ClusterGraph';
import { inventoryOf, isGitOpsRoot } from './graph/inventoryOf';
import { isVerifiedManager } from './graph/verifiedOwnersOf';
import { findListed, manifestOf, type StoredManifest } from './holdingsOf';
import { Application } from './kinds/argo/Application';
import { CustomResourceDefinition } from './kinds/core/CustomResourceDefinition';
import { Namespace } from './kinds/core/Namespace';
import { HelmRelease } from './kinds/flux/HelmRelease';
import { Kustomization } from './kinds/flux/Kustomization';
import { storedRevisionsOf } from './storedRevisionsOf';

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

export function isKeptByHelm(object: ClusterObject): boolean {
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

export interface CascadeOptions {
  /** Whether a further owner of a dependent goes too. By default it does. */
  isGoing?(owner: ClusterObject): boolean;
  /** Whether the object will have its GitOps tool's opt-out by then. */
  willOptOut?(object: ClusterObject): boolean;
  /** Helm's records were read, so a release without one has installed nothing. Otherwise its labels stand in. */
  hasHelmRecords?: boolean;
}

/** The garbage collector takes an object once the last of its owners has gone. */
function collectedWith(
  graph: ClusterGraph,
  owner: ClusterObject,
  { isGoing = () => true }: CascadeOptions,
): ClusterObject[] {
  if (owner.finalizers.includes('orphan')) return [];
  return graph
    .targetsOf(owner, 'owns')
    .filter(child =>
      graph
        .sourcesOf(child, 'owns')
        .every(other => other === owner || isGoing(other)),
    );
}

/** Helm deletes what the manifest lists, less what that manifest itself marks to keep. `graph` is where it is installed. */
export function uninstalledBy(
  graph: ClusterGraph,
  { objects }: StoredManifest,
): ClusterObject[] {
  return objects.flatMap(
    ({ kept, ...ref }) => (!kept && findListed(graph, ref)) || [],
  );
}

function helmCascade(
  graph: ClusterGraph,
  release: HelmRelease,
  { hasHelmRecords }: CascadeOptions,
): ClusterObject[] {
  if (release.spec.suspend) return [];
  const manifest = manifestOf(storedRevisionsOf(graph, release)[0]);
  if (manifest)
    return uninstalledBy(graph.destinationOf(release) ?? graph, manifest);
  return hasHelmRecords
    ? []
    : graph
        .targetsOf(release, 'manages')
        .filter(
          object =>
            !isKeptByHelm(object) && !object.annotations['helm.sh/hook'],
        );
}

/** What a GitOps tool removes when this root is deleted. */
export function prunedWith(
  graph: ClusterGraph,
  root: ClusterObject,
  options: CascadeOptions = {},
): ClusterObject[] {
  if (HelmRelease.is(root)) return helmCascade(graph, root, options);
  // Argo CD deletes whatever it lists or tracks, and Flux only what it lists and has labelled.
  const managed = unique([
    ...graph.targetsOf(root, 'manages'),
    ...inventoryOf(graph, root).flatMap(ref => findListed(graph, ref) ?? []),
  ]).filter(object => !options.willOptOut?.(object));
  if (Application.is(root) && hasArgoCascade(root))
    return managed.filter(object => !isSparedByArgo(root, object));
  return Kustomization.is(root) && prunesOnDeletion(root)
    ? managed.filter(
        object =>
          isVerifiedManager(graph, root, object) &&
          !isSparedByKustomize(object),
      )
    : [];
}

export function isContainer(
  object: ClusterObject,
): object is Namespace | CustomResourceDefinition {
  return Namespace.is(object) || CustomResourceDefinition.is(object);
}

/** What a namespace or a definition holds. */
export function contentsOf(
  graph: ClusterGraph,
  container: Namespace | CustomResourceDefinition,
): readonly ClusterObject[] {
  const cluster = graph.of(container);
  return CustomResourceDefinition.is(container)
    ? cluster.list({
        group: container.spec.group ?? '',
        kind: container.spec.names?.kind ?? '',
      })
    : cluster.contentsOf(container.name);
}

/** What goes directly with an object when it is deleted. Findings and plans both go by this. */
export function cascadeOf(
  graph: ClusterGraph,
  object: ClusterObject,
  options: CascadeOptions = {},
): readonly ClusterObject[] {
  return isContainer(object)
    ? contentsOf(graph, object)
    : [
        ...collectedWith(graph, object, options),
        ...(isGitOpsRoot(object) ? prunedWith(graph, object, options) : []),
      ];
}
