import type { ClusterObject } from '../../model/ClusterObject';
import { keyWithinCluster, type Ref } from '../../model/Ref';
import { Application } from '../kinds/argo/Application';
import { HelmRelease } from '../kinds/flux/HelmRelease';
import { Kustomization } from '../kinds/flux/Kustomization';
import { releaseIdentityOf } from '../kinds/flux/releaseIdentityOf';
import type { ClusterGraph } from './ClusterGraph';

const TRACKING_ID = 'argocd.argoproj.io/tracking-id';
/** A longer name is cut short in a label. */
const MAX_LABEL_LENGTH = 63;

const fluxLabels = [HelmRelease, Kustomization].map(({ group, kind }) => ({
  group,
  kind,
  nameLabel: `${group}/name`,
  namespaceLabel: `${group}/namespace`,
}));

/** The Flux objects that an object's labels name as its managers. They may be in another cluster. */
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
  const id = object.annotations[TRACKING_ID];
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

/** The values of the labels by which Argo CD may track it. The key is a setting, and the annotation comes first. */
export function instanceLabelsOf({
  labels,
  annotations,
}: ClusterObject): string[] {
  if (annotations[TRACKING_ID]) return [];
  const own = labels['argocd.argoproj.io/instance'];
  return own
    ? [own]
    : Object.entries(labels).flatMap(([key, value]) =>
        value && /instance$/i.test(key) ? [value] : [],
      );
}

/** Tells apart Argo CD installations that manage one cluster, and may have Applications of the same name. */
export function installationOf({
  annotations,
}: ClusterObject): string | undefined {
  return annotations['argocd.argoproj.io/installation-id'];
}

export function namesApplication(
  graph: ClusterGraph,
  object: ClusterObject,
  { name, namespace = '' }: Ref,
): boolean {
  // A bare name means Argo CD's own namespace. Anyone may have an Application of that name in theirs.
  const isAtHome = graph.gitOpsNamespaces.includes(namespace);
  const tracked = argoManagerOf(object);
  if (tracked)
    return (
      tracked.name === name &&
      (tracked.namespace ? tracked.namespace === namespace : isAtHome)
    );
  const asLabel = (text: string) =>
    text.slice(0, MAX_LABEL_LENGTH).replace(/[-_.]+$/, '');
  return instanceLabelsOf(object).some(
    value =>
      value === asLabel(`${namespace}_${name}`) ||
      (isAtHome && value === asLabel(name)),
  );
}

function namesRelease(object: ClusterObject, release: HelmRelease): boolean {
  const labelled = fluxManagersOf(object).find(
    ({ kind }) => kind === HelmRelease.kind,
  );
  if (labelled) return keyWithinCluster(labelled) === keyWithinCluster(release);
  // Any HelmRelease can take another namespace's release name, so Helm's own marks count only at home.
  return (
    helmReleaseKeyOf(object) ===
    `${release.namespace}/${releaseIdentityOf(release).name}`
  );
}

/** Whether an object's tracking marks name this GitOps object. */
export function namesManager(
  graph: ClusterGraph,
  object: ClusterObject,
  manager: ClusterObject,
): boolean {
  if (HelmRelease.is(manager)) return namesRelease(object, manager);
  if (Application.is(manager)) return namesApplication(graph, object, manager);
  return fluxManagersOf(object).some(
    ref => keyWithinCluster(ref) === keyWithinCluster(manager),
  );
}
