import type { ClusterGraph } from '../../cluster/graph/ClusterGraph';
import { isGitOpsRoot } from '../../cluster/graph/inventoryOf';
import { ID_LABEL } from '../../cluster/graph/labelSelector';
import { referrersOf } from '../../cluster/graph/referrersOf';
import { workloadPathTo } from '../../cluster/graph/workloadLinks';
import { isHook } from '../../cluster/holdingsOf';
import { Application } from '../../cluster/kinds/argo/Application';
import { CustomResourceDefinition } from '../../cluster/kinds/core/CustomResourceDefinition';
import {
  bindsAccount,
  ClusterRoleBinding,
  RoleBinding,
} from '../../cluster/kinds/core/RoleBinding';
import { ServiceAccount } from '../../cluster/kinds/core/ServiceAccount';
import { Kustomization } from '../../cluster/kinds/flux/Kustomization';
import { CSIDriver } from '../../cluster/kinds/storage/CSIDriver';
import { PersistentVolume } from '../../cluster/kinds/storage/PersistentVolume';
import { StorageClass } from '../../cluster/kinds/storage/StorageClass';
import {
  isWorkload,
  podSpecOf,
} from '../../cluster/kinds/workloads/workloadKinds';
import { plainReleaseOf } from '../../cluster/plainReleasesIn';
import { volumesServedBy } from '../../diagnose/releases/releaseData';
import type { ClusterObject } from '../../model/ClusterObject';
import { unique } from '../../model/util/collections';
import { isSpentJob } from '../guards/guardRemoval';
import { isPlatformMade } from '../removal/isPlatformMade';

type Going = ReadonlySet<ClusterObject>;
/** In a recheck, what the confirmed plan removes. */
type Removes = readonly { uid?: string }[];

/** Naming a root or a workload does not keep it. Storage in use is for the guard, since its driver's pods would go regardless. */
function staysIfNamed(graph: ClusterGraph, object: ClusterObject): boolean {
  return !(
    isGitOpsRoot(object) ||
    isWorkload(object) ||
    CSIDriver.is(object) ||
    (StorageClass.is(object) &&
      volumesServedBy(graph.of(object), [object]).length > 0)
  );
}

function isBinding(object: ClusterObject): object is RoleBinding {
  return [RoleBinding, ClusterRoleBinding].some(kind => kind.is(object));
}

/** Whether it gives rights only to accounts that Flux acts as for what goes, and that nothing else uses. */
function servesOnly(
  graph: ClusterGraph,
  binding: RoleBinding,
  going: Going,
): boolean {
  const { subjects = [] } = binding.spec;
  return (
    subjects.length > 0 &&
    subjects.every(
      ({ kind = '', name = '', namespace = binding.namespace }) => {
        const account = {
          group: '',
          kind,
          namespace,
          name,
          cluster: binding.cluster,
        };
        const users = referrersOf(graph, account).filter(
          user => !isBinding(user),
        );
        return users.some(isGitOpsRoot) && users.every(user => going.has(user));
      },
    )
  );
}

/** A plain release's hook has no manager, so only its label can say whose it is. */
function isHookOfAnother(hook: ClusterObject, going: Going): boolean {
  const id = hook.labels[ID_LABEL];
  return (
    id !== undefined && ![...going].some(one => one.labels[ID_LABEL] === id)
  );
}

/** What the component leaves behind, and what the platform adds, uses nothing on its own account. */
function isNeighbour(
  graph: ClusterGraph,
  referrer: ClusterObject,
  object: ClusterObject,
  going: Going,
): boolean {
  const [top] = workloadPathTo(graph, referrer);
  const managers = graph.sourcesOf(top, 'manages');
  if (isHook(top))
    return managers.length > 0
      ? !managers.every(manager => going.has(manager))
      : isHookOfAnother(top, going);
  if (CustomResourceDefinition.is(top)) {
    const release = plainReleaseOf(graph, top);
    return release
      ? release !== plainReleaseOf(graph, object)
      : !managers.some(manager => going.has(manager));
  }
  if (isBinding(top) && servesOnly(graph, top, going)) return false;
  if (!isPlatformMade(graph, top)) return true;
  const runsAsIt = (user: ClusterObject) =>
    isWorkload(user) &&
    (podSpecOf(user)?.serviceAccountName ?? 'default') === top.name;
  return (
    ServiceAccount.is(top) &&
    graph
      .of(top)
      .contentsOf(top.namespace ?? '')
      .some(
        user => runsAsIt(user) && !going.has(user) && !isSpentJob(graph, user),
      )
  );
}

/** Such a reference spares what can be spared, and is no reason to stop a release's uninstall. */
function isWeak(
  graph: ClusterGraph,
  referrer: ClusterObject,
  object: ClusterObject,
  going: Going,
): boolean {
  const isOurVolume =
    PersistentVolume.is(referrer) &&
    graph.sourcesOf(referrer, 'binds').some(claim => going.has(claim));
  const isSubject = ServiceAccount.is(object) && isBinding(referrer);
  return isOurVolume || isSubject;
}

/** Flux makes a HelmChart for each release, and it goes with that release. A recheck can still see it just after. */
function isOwnChart(
  graph: ClusterGraph,
  user: ClusterObject,
  going: Going,
  confirmed: Removes,
): boolean {
  if (user.kind !== 'HelmChart') return false;
  const releases = graph.sourcesOf(user, 'sourcedFrom');
  return releases.length > 0
    ? releases.some(release => going.has(release))
    : confirmed.some(({ uid }) => uid === user.uid);
}

/** What stays and uses this object, each pod standing for its workload. */
export function neighboursUsing(
  graph: ClusterGraph,
  object: ClusterObject,
  going: Going,
  confirmed: Removes = [],
): ClusterObject[] {
  const goesRegardless =
    object.owners.length > 0 ||
    graph
      .sourcesOf(object, 'manages')
      .some(manager => !Application.is(manager) && !Kustomization.is(manager));
  const referrers = (
    staysIfNamed(graph, object) ? referrersOf(graph, object) : []
  ).filter(
    referrer =>
      !going.has(referrer) &&
      isNeighbour(graph, referrer, object, going) &&
      !(goesRegardless && isWeak(graph, referrer, object, going)),
  );
  return unique(
    [...graph.sourcesOf(object, 'mounts', 'sourcedFrom'), ...referrers]
      .filter(
        user =>
          !going.has(user) &&
          !isOwnChart(graph, user, going, confirmed) &&
          !isSpentJob(graph, user),
      )
      .map(user => workloadPathTo(graph, user)[0]),
  );
}

/** The component's own accounts that this binding gives rights to, and that a neighbour runs as. */
export function sharedAccountsOf(
  graph: ClusterGraph,
  binding: ClusterObject,
  members: ReadonlySet<ClusterObject>,
  going: Going,
): ClusterObject[] {
  if (!isBinding(binding)) return [];
  return [...members].filter(
    account =>
      ServiceAccount.is(account) &&
      account.cluster === binding.cluster &&
      bindsAccount(binding, account) &&
      neighboursUsing(graph, account, going).some(user => !isBinding(user)),
  );
}
