import type { ClusterObject } from '../model/ClusterObject';
import type { Ref } from '../model/Ref';
import { isDefined } from '../model/util/collections';
import type { ClusterGraph } from './graph/ClusterGraph';
import { inventoryOf } from './graph/inventoryOf';
import { argoManagerOf, namesManager } from './graph/tracking';
import { isVerifiedManager } from './graph/verifiedOwnersOf';
import { Application } from './kinds/argo/Application';
import type { HelmHook, ManifestEntry } from './kinds/core/helmRecord';
import { Secret } from './kinds/core/Secret';
import { HelmRelease } from './kinds/flux/HelmRelease';
import { releaseIdentityOf } from './kinds/flux/releaseIdentityOf';
import { Job } from './kinds/workloads/Job';
import { StatefulSet } from './kinds/workloads/StatefulSet';
import { type StoredRevision, storedRevisionsOf } from './storedRevisionsOf';

export interface StoredManifest {
  objects: ManifestEntry[];
  hooks: HelmHook[];
}

/** What one of Helm's records lists, if it could be read. Its objects are in the record's cluster. */
export function manifestOf(
  revision: StoredRevision | undefined,
): StoredManifest | undefined {
  const record =
    revision && Secret.is(revision.secret)
      ? revision.secret.spec.release
      : undefined;
  if (!record || !('objects' in record)) return undefined;
  const { cluster } = revision?.secret ?? {};
  return cluster
    ? { ...record, objects: record.objects.map(ref => ({ ...ref, cluster })) }
    : record;
}

/** A manifest or an inventory may give a cluster-scoped object a namespace. */
export function findListed(
  graph: ClusterGraph,
  ref: Ref,
): ClusterObject | undefined {
  return graph.find(ref) ?? graph.find({ ...ref, namespace: undefined });
}

export function hookRefOf(
  release: HelmRelease,
  { group = '', kind, namespace, name }: HelmHook,
): Ref {
  return {
    group,
    kind,
    namespace: namespace ?? releaseIdentityOf(release).namespace,
    name,
  };
}

/** All that any of a release's records names, as an object or as a hook. */
export function recordedRefsOf(
  graph: ClusterGraph,
  release: HelmRelease,
): Ref[] {
  return storedRevisionsOf(graph, release)
    .map(manifestOf)
    .filter(isDefined)
    .flatMap(({ objects, hooks }) => [
      ...objects,
      ...hooks.map(hook => hookRefOf(release, hook)),
    ])
    .flatMap(ref => graph.destinationOf(release)?.refTo(ref) ?? []);
}

/** Argo CD goes by the tracking id even where its status has yet to list the object. */
export function isManagedBy(
  graph: ClusterGraph,
  manager: ClusterObject,
  object: ClusterObject,
): boolean {
  return (
    isVerifiedManager(graph, manager, object) ||
    (Application.is(manager) &&
      argoManagerOf(object)?.name === manager.name &&
      (graph.isFromFile || namesManager(graph, object, manager)))
  );
}

/** What a GitOps object provably manages. Controllers copy a release's labels, so Helm's records have to agree. */
export function provenMembersOf(
  graph: ClusterGraph,
  manager: ClusterObject,
): ClusterObject[] {
  const claimed = graph
    .targetsOf(manager, 'manages')
    .filter(object => isManagedBy(graph, manager, object));
  if (!HelmRelease.is(manager)) return claimed;
  const recorded = new Set(
    [...recordedRefsOf(graph, manager), ...inventoryOf(graph, manager)].map(
      ref => findListed(graph, ref),
    ),
  );
  // A hook may be named after a revision whose record has been dropped.
  const isOldHook = (object: ClusterObject) =>
    isHook(object) &&
    Job.is(object) &&
    object.namespace === releaseIdentityOf(manager).namespace;
  return claimed.filter(object => recorded.has(object) || isOldHook(object));
}

function templateClaimsOf(
  graph: ClusterGraph,
  set: StatefulSet,
): ClusterObject[] {
  const prefixes = (set.spec.volumeClaimTemplates ?? []).map(
    template => `${template}-${set.name}-`,
  );
  return graph
    .targetsOf(set, 'mounts')
    .filter(({ name }) => prefixes.some(prefix => name.startsWith(prefix)));
}

/** What an object provably holds, whether or not that would go with it. */
export function holdingsOf(
  graph: ClusterGraph,
  object: ClusterObject,
): ClusterObject[] {
  return [
    ...graph.targetsOf(object, 'owns'),
    ...provenMembersOf(graph, object),
    ...(StatefulSet.is(object) ? templateClaimsOf(graph, object) : []),
  ];
}

export function isHook({ annotations }: ClusterObject): boolean {
  return Boolean(
    annotations['helm.sh/hook'] ?? annotations['argocd.argoproj.io/hook'],
  );
}
