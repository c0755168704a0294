import type { ClusterObject } from '../../model/ClusterObject';
import { refKey } from '../../model/Ref';
import { Application } from '../kinds/argo/Application';
import { HelmRelease } from '../kinds/flux/HelmRelease';
import { Kustomization } from '../kinds/flux/Kustomization';
import { releaseIdentityOf } from '../kinds/flux/releaseIdentityOf';
import { PersistentVolume } from '../kinds/storage/PersistentVolume';
import type { ClusterGraph } from './ClusterGraph';
import { inventoryOf } from './inventoryOf';
import { argoManagerOf, fluxManagersOf, helmReleaseKeyOf } from './tracking';

const inventories = new WeakMap<ClusterObject, Set<string>>();

function lists(manager: ClusterObject, object: ClusterObject): boolean {
  const keys =
    inventories.get(manager) ?? new Set(inventoryOf(manager).map(refKey));
  inventories.set(manager, keys);
  return keys.has(object.key);
}

export function namesApplication(
  graph: ClusterGraph,
  object: ClusterObject,
  application: Application,
): boolean {
  const [first, second] =
    (
      object.labels['argocd.argoproj.io/instance'] ??
      object.labels['app.kubernetes.io/instance']
    )?.split('_') ?? [];
  const tracked =
    argoManagerOf(object) ??
    (second
      ? { namespace: first, name: second }
      : { namespace: undefined, name: first });
  // A bare name means Argo CD's own namespace. Anyone may have an Application of that name in theirs.
  return (
    tracked.name === application.name &&
    (tracked.namespace
      ? tracked.namespace === application.namespace
      : graph.gitOpsNamespaces.includes(application.namespace ?? ''))
  );
}

function namesRelease(object: ClusterObject, release: HelmRelease): boolean {
  const labelled = fluxManagersOf(object).find(
    ({ kind }) => kind === HelmRelease.kind,
  );
  if (labelled) return refKey(labelled) === release.key;
  // Any HelmRelease can take another namespace's release name, so Helm's own marks count only at home.
  return (
    helmReleaseKeyOf(object) ===
    `${release.namespace}/${releaseIdentityOf(release).name}`
  );
}

/** An inventory can list anything and a label can name anyone. Only both together prove that one manages the other. */
export function isVerifiedManager(
  graph: ClusterGraph,
  manager: ClusterObject,
  object: ClusterObject,
): boolean {
  if (HelmRelease.is(manager)) return namesRelease(object, manager);
  if (!lists(manager, object)) return false;
  if (Application.is(manager)) return namesApplication(graph, object, manager);
  return (
    Kustomization.is(manager) &&
    fluxManagersOf(object).some(ref => refKey(ref) === manager.key)
  );
}

/** Those whom the object itself names as its owner, its manager or, for a volume, its claim. */
export function verifiedOwnersOf(
  graph: ClusterGraph,
  object: ClusterObject,
): ClusterObject[] {
  return [
    ...(PersistentVolume.is(object) && object.spec.claimRef?.uid
      ? graph.sourcesOf(object, 'binds')
      : []),
    ...graph.sourcesOf(object, 'owns'),
    ...graph
      .sourcesOf(object, 'manages')
      .filter(manager => isVerifiedManager(graph, manager, object)),
  ];
}
