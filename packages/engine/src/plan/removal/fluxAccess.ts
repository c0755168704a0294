import { prunedWith } from '../../cluster/cascade';
import { ConfigMap } from '../../cluster/kinds/core/ConfigMap';
import {
  bindsAccount,
  ClusterRoleBinding,
  RoleBinding,
} from '../../cluster/kinds/core/RoleBinding';
import { Secret } from '../../cluster/kinds/core/Secret';
import { ServiceAccount } from '../../cluster/kinds/core/ServiceAccount';
import { HelmRelease } from '../../cluster/kinds/flux/HelmRelease';
import { Kustomization } from '../../cluster/kinds/flux/Kustomization';
import { named, titled } from '../../cluster/kinds/named';
import type { ClusterObject } from '../../model/ClusterObject';
import type { GroupKind, Ref } from '../../model/Ref';
import { isDefined, reachable, unique } from '../../model/util/collections';
import { code, listed } from '../../model/util/wording';
import type { Draft } from '../draft/Draft';

export type FluxRoot = HelmRelease | Kustomization;

export function isFluxRoot(object: ClusterObject): object is FluxRoot {
  return HelmRelease.is(object) || Kustomization.is(object);
}

function beside(
  { namespace, cluster }: FluxRoot,
  { group, kind }: GroupKind,
  name: string | undefined,
): Ref | undefined {
  return name ? { group, kind, namespace, name, cluster } : undefined;
}

/** The account that Flux looks for before it removes anything. For a release in another cluster it does not look. */
function accountOf(root: FluxRoot): Ref | undefined {
  return HelmRelease.is(root) && root.spec.kubeConfig
    ? undefined
    : beside(root, ServiceAccount, root.spec.serviceAccountName);
}

function kubeconfigOf(root: FluxRoot): Ref | undefined {
  const { secretRef, configMapRef } = root.spec.kubeConfig ?? {};
  return (
    beside(root, Secret, secretRef?.name) ??
    beside(root, ConfigMap, configMapRef?.name)
  );
}

/** With `vital`, a binding to a whole namespace is taken to be for its pods, if the account has one of its own. */
type Reach = 'all' | 'vital';

/** The bindings and roles of the account that it acts as. One that was not read is none that the plan removes. */
function rightsOf(draft: Draft, root: FluxRoot, reach: Reach): ClusterObject[] {
  const { serviceAccountName: name } = root.spec;
  const destination = draft.graph.destinationOf(root);
  if (!name || !destination) return [];
  draft.wishRead(ClusterRoleBinding, undefined, destination);
  const all = [RoleBinding, ClusterRoleBinding]
    .flatMap(kind => destination.list(kind))
    .filter(binding =>
      bindsAccount(binding, { namespace: root.namespace, name }),
    );
  const own = all.filter(({ spec }) =>
    spec.subjects?.some(({ kind }) => kind !== 'Group'),
  );
  return (reach === 'vital' && own.length > 0 ? own : all).flatMap(binding => {
    const { kind = '', name: roleName = '' } = binding.spec.roleRef ?? {};
    const namespace = kind === 'Role' ? binding.namespace : undefined;
    const role = { group: binding.group, kind, namespace, name: roleName };
    return [binding, destination.find(role)].filter(isDefined);
  });
}

/** What Flux needs in order to remove a root's objects: its account with that account's rights, and its kubeconfig. */
export function accessOf(
  draft: Draft,
  root: FluxRoot,
  reach: Reach = 'all',
): ClusterObject[] {
  const own = [accountOf(root), kubeconfigOf(root)]
    .filter(isDefined)
    .flatMap(ref => draft.lookUp(ref) ?? []);
  return unique([...own, ...rightsOf(draft, root, reach)]);
}

/** What Flux removes with a root, and with the roots among that. */
export function takenWith(
  { graph, effects }: Draft,
  root: FluxRoot,
  willOptOut = (object: ClusterObject) => effects.optedOut.has(object),
): ClusterObject[] {
  return [
    ...reachable<ClusterObject>([root], object =>
      isFluxRoot(object)
        ? prunedWith(graph, object, { willOptOut, hasHelmRecords: true })
        : [],
    ),
  ].slice(1);
}

/** Says what has gone of a root's access, unless the confirmed plan deletes whatever Flux leaves. */
export function whatAccessIsMissing(
  draft: Draft,
  root: FluxRoot,
): string | undefined {
  const { confirmed, graph } = draft;
  // A file usually leaves Secrets out.
  const kubeconfig = graph.isFromFile ? undefined : kubeconfigOf(root);
  const missing = [accountOf(root), kubeconfig].find(
    ref => ref && !draft.lookUp(ref),
  );
  const isSweptUp = () =>
    confirmed &&
    takenWith(draft, root).every(
      object =>
        object.deletionTimestamp || confirmed.isPending('remove', object),
    );
  if (!missing || isSweptUp()) return undefined;
  const what = missing === kubeconfig ? 'kubeconfig' : 'service account';
  return `its ${what} ${code(missing.name)} does not exist`;
}

/** Blocks a root that would remove its own access, after which Flux can remove nothing more and never lets it go. */
export function guardOwnAccess(
  draft: Draft,
  root: FluxRoot,
  willOptOut?: (object: ClusterObject) => boolean,
): void {
  const access = accessOf(draft, root, 'vital');
  if (access.length === 0) return;
  const taken = new Set(takenWith(draft, root, willOptOut));
  const lost = access.filter(object => taken.has(object));
  if (lost.length === 0) return;
  const them = lost.length > 1 ? 'them' : 'it';
  const advice = Kustomization.is(root)
    ? `Move ${them} to another Kustomization, or annotate ${them} with ${code(
        `${Kustomization.group}/prune: disabled`,
      )}`
    : `Annotate ${them} in the chart with ${code(
        'helm.sh/resource-policy: keep',
      )}`;
  draft.block(
    'removes-own-rights',
    `${titled(root)} would remove ${listed(
      lost.map(named),
    )}, which Flux needs to remove the rest, so its deletion might never finish. ${advice}.`,
    root,
  );
}
