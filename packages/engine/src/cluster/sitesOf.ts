import type { ClusterObject } from '../model/ClusterObject';
import type { Site } from '../model/Scope';
import { type GroupKind, kindKey, type Ref } from '../model/Ref';
import { reachable, uniqueBy } from '../model/util/collections';
import type { ClusterGraph } from './graph/ClusterGraph';
import {
  type GitOpsRoot,
  inventoryOf,
  isGitOpsRoot,
} from './graph/inventoryOf';
import { Application } from './kinds/argo/Application';
import { Namespace } from './kinds/core/Namespace';
import { HelmRelease } from './kinds/flux/HelmRelease';
import { releaseIdentityOf } from './kinds/flux/releaseIdentityOf';
import { PersistentVolume } from './kinds/storage/PersistentVolume';
import { isWorkload } from './kinds/workloads/workloadKinds';
import { retentionOf } from './retentionOf';

/** It lives where its tool runs, which says nothing of where it deploys to. */
export function isGitOpsPlumbing({ group, kind }: GroupKind): boolean {
  return (
    group.endsWith('.toolkit.fluxcd.io') ||
    (group === Application.group && kind.startsWith('App'))
  );
}

/** The namespace that a root deploys to by default. */
export function homeOf(graph: ClusterGraph, root: GitOpsRoot): Ref | undefined {
  const name = Application.is(root)
    ? root.spec.destination?.namespace
    : (HelmRelease.is(root)
        ? releaseIdentityOf(root).namespace
        : root.spec.targetNamespace) || root.namespace;
  const destination = graph.destinationOf(root);
  const { group, kind } = Namespace;
  return destination && name
    ? destination.refTo({ group, kind, name })
    : undefined;
}

/** Where the object itself is. */
export function seatOf(graph: ClusterGraph, ref: Ref): Site {
  return {
    cluster: graph.of(ref).identity?.name ?? '',
    namespace: kindKey(ref) === kindKey(Namespace) ? ref.name : ref.namespace,
  };
}

export function isInGitOpsNamespace(graph: ClusterGraph, ref: Ref): boolean {
  return graph.gitOpsNamespaces.includes(seatOf(graph, ref).namespace ?? '');
}

export function uniqueSites(sites: readonly Site[]): Site[] {
  return uniqueBy(sites, ({ cluster, namespace }) => `${cluster}/${namespace}`);
}

function deployedBy(graph: ClusterGraph, top: ClusterObject): Ref[] {
  const childrenOf = (parent: ClusterObject) => [
    ...inventoryOf(graph, parent),
    ...graph.targetsOf(parent, 'manages', 'owns'),
  ];
  const parents = reachable([top], parent =>
    childrenOf(parent)
      .filter(isGitOpsPlumbing)
      .flatMap(ref => graph.find(ref) ?? []),
  );
  return [...parents].flatMap(parent => {
    const children = childrenOf(parent);
    const home =
      isGitOpsRoot(parent) &&
      !children.some(({ namespace }) => namespace) &&
      homeOf(graph, parent);
    return [
      ...children.filter(ref => !isGitOpsPlumbing(ref)),
      ...(home ? [home] : []),
    ];
  });
}

function holdersOf(data: ClusterObject | undefined): string[] {
  const { origin, reservedFor } = (data && retentionOf(data)) ?? {};
  const claim =
    data && PersistentVolume.is(data) ? data.spec.claimRef : undefined;
  return [origin, reservedFor, claim].flatMap(
    holder => holder?.namespace ?? [],
  );
}

/**
 * The namespaces in which an object takes effect: those that a GitOps object deploys to, those of a volume's claim,
 * and else its own. None for one that only serves others, such as a source, a ClusterRole or a release's values.
 * @public
 */
export function sitesOf(graph: ClusterGraph, ref: Ref): Site[] {
  const seat = seatOf(graph, ref);
  const object = graph.find(ref);
  if (isGitOpsPlumbing(ref)) {
    return uniqueSites(
      (object ? deployedBy(graph, object) : []).flatMap(one =>
        sitesOf(graph, one),
      ),
    );
  }
  if (!seat.namespace)
    return holdersOf(object).map(namespace => ({
      ...seat,
      namespace,
    }));
  const isSetting =
    isInGitOpsNamespace(graph, ref) && !(object && isWorkload(object));
  return isSetting ? [] : [seat];
}
