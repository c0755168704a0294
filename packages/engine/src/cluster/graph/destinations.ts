import type { ClusterObject } from '../../model/ClusterObject';
import type { GroupKind } from '../../model/Ref';
import type { ClusterIdentity } from '../../model/Snapshot';
import { oncePer } from '../../model/util/oncePer';
import { Application } from '../kinds/argo/Application';
import { HelmRelease } from '../kinds/flux/HelmRelease';
import { Kustomization } from '../kinds/flux/Kustomization';

/** @public */
export type GitOpsRoot = Application | HelmRelease | Kustomization;

/** @public */
export const gitOpsKinds: readonly GroupKind[] = [
  Application,
  HelmRelease,
  Kustomization,
];

/** @public */
export function isGitOpsRoot(object: ClusterObject): object is GitOpsRoot {
  return (
    Application.is(object) || HelmRelease.is(object) || Kustomization.is(object)
  );
}

/**
 * What a GitOps object calls the cluster that it deploys to: a server URL, a name in Argo CD, or `namespace/name` of
 * Flux's kubeconfig. Nothing where it plainly means its own cluster, and for any other kind.
 * @public
 */
export function destinationNameOf(root: ClusterObject): string | undefined {
  if (Application.is(root)) {
    const { server, name = '' } = root.spec.destination ?? {};
    const isOwn = server
      ? comparableName(server) === 'https://kubernetes.default.svc'
      : name === 'in-cluster';
    return isOwn ? undefined : server || name;
  }
  const kubeConfig =
    HelmRelease.is(root) || Kustomization.is(root)
      ? root.spec.kubeConfig
      : undefined;
  const { name = '' } = kubeConfig?.secretRef ?? kubeConfig?.configMapRef ?? {};
  return kubeConfig && `${root.namespace}/${name}`;
}

/**
 * Equal for two spellings of one server URL. Any other name is left as it is.
 * @public
 */
export function comparableName(name: string): string {
  if (!/^https?:\/\//i.test(name) || !URL.canParse(name)) return name;
  const { origin, pathname } = new URL(name);
  return `${origin}${pathname.replace(/\/+$/, '')}`;
}

const namesOf = oncePer(
  ({ knownAs = [] }: ClusterIdentity) => new Set(knownAs.map(comparableName)),
);

/**
 * How a destination was matched to a cluster.
 * - `config`: by its URL, or by an entry in `knownAs`.
 * - `name`: it is called the same, which two clusters can be.
 * @public
 */
export type MatchedBy = 'config' | 'name';

/**
 * The one of these clusters that a GitOps object names as its destination.
 * @public
 */
export function matchDestination(
  root: ClusterObject,
  clusters: readonly ClusterIdentity[],
): { name: string; by: MatchedBy } | undefined {
  const wanted = destinationNameOf(root);
  if (!wanted) return undefined;
  const key = comparableName(wanted);
  const known = clusters.filter(cluster => namesOf(cluster).has(key));
  if (known.length > 0)
    return known.length === 1
      ? { name: known[0].name, by: 'config' }
      : undefined;
  // Cluster API keeps the kubeconfig of cluster `a` in the Secret `a-kubeconfig`.
  const bare = Application.is(root)
    ? wanted
    : wanted.replace(/^[^/]*\/|-kubeconfig$/g, '');
  return clusters.some(({ name }) => name === bare)
    ? { name: bare, by: 'name' }
    : undefined;
}
