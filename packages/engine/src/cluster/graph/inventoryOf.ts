import type { ClusterObject } from '../../model/ClusterObject';
import type { Ref } from '../../model/Ref';
import { Application, targetsThisCluster } from '../kinds/argo/Application';
import { HelmRelease } from '../kinds/flux/HelmRelease';
import { Kustomization } from '../kinds/flux/Kustomization';
import { knownKind } from '../kinds/knownKinds';

export type GitOpsRoot = Application | HelmRelease | Kustomization;

export function isGitOpsRoot(object: ClusterObject): object is GitOpsRoot {
  return (
    Application.is(object) || HelmRelease.is(object) || Kustomization.is(object)
  );
}

/** Whether its objects are in the cluster that holds it. */
export function deploysLocally(root: GitOpsRoot): boolean {
  return Application.is(root)
    ? targetsThisCluster(root)
    : !root.spec.kubeConfig;
}

/** The objects of this cluster that a GitOps object lists as its own. Empty for any other kind. */
export function inventoryOf(object: ClusterObject): readonly Ref[] {
  return knownKind(object)?.inventory?.(object) ?? [];
}
