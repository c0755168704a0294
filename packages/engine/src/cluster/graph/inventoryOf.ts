import type { ClusterObject } from '../../model/ClusterObject';
import type { Ref } from '../../model/Ref';
import { Application } from '../kinds/argo/Application';
import { HelmRelease } from '../kinds/flux/HelmRelease';
import { Kustomization } from '../kinds/flux/Kustomization';

export type GitOpsRoot = Application | HelmRelease | Kustomization;

export function isGitOpsRoot(object: ClusterObject): object is GitOpsRoot {
  return (
    Application.is(object) || HelmRelease.is(object) || Kustomization.is(object)
  );
}

/** Whether its objects are in the cluster that holds it. */
export function deploysLocally(root: GitOpsRoot): boolean {
  if (!Application.is(root)) return !root.spec.kubeConfig;
  const { server, name } = root.spec.destination ?? {};
  return server
    ? /^https:\/\/kubernetes\.default\.svc\/?$/.test(server)
    : name === 'in-cluster';
}

/** The objects of this cluster that a GitOps object lists as its own. Empty for any other kind. */
export function inventoryOf(object: ClusterObject): readonly Ref[] {
  if (!isGitOpsRoot(object) || !deploysLocally(object)) return [];
  if (!Application.is(object)) return object.status.inventory ?? [];
  return (object.status.resources ?? []).flatMap(
    ({ group = '', kind, namespace, name }) =>
      kind && name ? [{ group, kind, namespace, name }] : [],
  );
}
