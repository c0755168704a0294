import type { ClusterGraph } from '../../cluster/graph/ClusterGraph';
import { gitOpsKinds } from '../../cluster/graph/destinations';
import { inventoryOf } from '../../cluster/graph/inventoryOf';
import { Application } from '../../cluster/kinds/argo/Application';
import { HelmRelease } from '../../cluster/kinds/flux/HelmRelease';
import { releaseIdentityOf } from '../../cluster/kinds/flux/releaseIdentityOf';
import { PersistentVolumeClaim } from '../../cluster/kinds/storage/PersistentVolumeClaim';
import { CronJob } from '../../cluster/kinds/workloads/CronJob';
import { Job } from '../../cluster/kinds/workloads/Job';
import { Pod } from '../../cluster/kinds/workloads/Pod';
import { selectMembers } from '../../cluster/selectMembers';
import type { ClusterObject } from '../../model/ClusterObject';
import { Selection } from '../../model/Selection';
import type { Draft } from './Draft';

/** Asks the other clusters for the entity's roots. An operation asks only those in its plan, until it comes to its proof. */
export function wishRootsElsewhere(
  draft: Draft,
  { id, labels }: Selection,
): void {
  const { graph, confirmed } = draft;
  const isAsked = (cluster: ClusterGraph) =>
    !confirmed?.plan.component ||
    confirmed.pending[0]?.purpose === 'prove-deleted' ||
    confirmed.plan.component.roots.some(root => graph.of(root) === cluster);
  for (const cluster of graph.clusters.slice(1).filter(isAsked))
    for (const kind of id || labels ? gitOpsKinds : [Application])
      draft.wishRead(kind, undefined, cluster);
}

/** An entity's members, asking for the reads that could show more of them. */
export function membersOf(
  draft: Draft,
  selection: Selection,
): Set<ClusterObject> {
  const { target } = draft.request;
  for (const kind of gitOpsKinds) draft.wishRead(kind);
  if (!target) {
    for (const namespace of selection.namespaces ?? [undefined]) {
      for (const kind of [Job, CronJob, Pod, PersistentVolumeClaim])
        draft.wishRead(kind, namespace);
    }
  }
  const members = selectMembers(draft.graph, selection);
  // The target may be the entity's only through a root on a hub.
  const isMember = ({ kind, name, cluster }: ClusterObject) =>
    !cluster && name === target?.name && kind === target.kind;
  if (![...members].some(isMember)) wishRootsElsewhere(draft, selection);
  for (const member of members) {
    for (const ref of target ? [] : inventoryOf(draft.graph, member))
      draft.wishRead(ref, ref.namespace);
  }
  // A release belongs to the entity whose label its objects carry.
  const release = draft.graph.get(
    HelmRelease,
    target?.namespace,
    target?.kind === HelmRelease.kind ? target.name : undefined,
  );
  const destination = release && draft.graph.destinationOf(release);
  if (destination)
    draft.requireSurvey(releaseIdentityOf(release).namespace, destination);
  return members;
}
