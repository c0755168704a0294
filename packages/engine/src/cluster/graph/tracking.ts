import type { ClusterObject } from '../../model/ClusterObject';
import type { Ref } from '../../model/Ref';
import { HelmRelease } from '../kinds/flux/HelmRelease';
import { Kustomization } from '../kinds/flux/Kustomization';

const fluxLabels = [HelmRelease, Kustomization].map(({ group, kind }) => ({
  group,
  kind,
  nameLabel: `${group}/name`,
  namespaceLabel: `${group}/namespace`,
}));

/** The Flux objects that an object's labels name as its managers. */
export function fluxManagersOf({ labels }: ClusterObject): Ref[] {
  const managers: Ref[] = [];
  for (const { group, kind, nameLabel, namespaceLabel } of fluxLabels) {
    const name = labels[nameLabel];
    const namespace = labels[namespaceLabel];
    if (name && namespace) managers.push({ group, kind, namespace, name });
  }
  return managers;
}

/** Argo CD writes `<namespace>_<name>`, or the bare name for an Application in its own namespace. */
export function parseApplicationName(text: string): {
  name: string;
  namespace?: string;
} {
  const [first, second] = text.split('_');
  return second ? { namespace: first, name: second } : { name: first };
}

/**
 * The Application that an object's tracking id names. The namespace is left out for one in Argo CD's own.
 * An id that names another object was copied by a controller, and Argo CD ignores it too.
 */
export function argoManagerOf(
  object: ClusterObject,
): { name: string; namespace?: string } | undefined {
  const id = object.annotations['argocd.argoproj.io/tracking-id'];
  if (!id) return undefined;
  const [, application, groupKind, namespace, name] =
    /^([^:]+):([^:]*):([^/]*)\/(.+)$/.exec(id) ?? [];
  // For a cluster-scoped object the id carries the Application's destination namespace.
  const isOwn =
    groupKind === `${object.group}/${object.kind}` &&
    name === object.name &&
    (!object.namespace || namespace === object.namespace);
  return isOwn ? parseApplicationName(application) : undefined;
}

/** `namespace/name` of the Helm release that an object says it belongs to. */
export function helmReleaseKeyOf({
  annotations,
}: ClusterObject): string | undefined {
  const name = annotations['meta.helm.sh/release-name'];
  return name && `${annotations['meta.helm.sh/release-namespace']}/${name}`;
}
