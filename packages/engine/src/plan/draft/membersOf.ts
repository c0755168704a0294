import { inventoryOf } from '../../cluster/graph/inventoryOf';
import { Application } from '../../cluster/kinds/argo/Application';
import { HelmRelease } from '../../cluster/kinds/flux/HelmRelease';
import { Kustomization } from '../../cluster/kinds/flux/Kustomization';
import { releaseIdentityOf } from '../../cluster/kinds/flux/releaseIdentityOf';
import { PersistentVolumeClaim } from '../../cluster/kinds/storage/PersistentVolumeClaim';
import { CronJob } from '../../cluster/kinds/workloads/CronJob';
import { Job } from '../../cluster/kinds/workloads/Job';
import { Pod } from '../../cluster/kinds/workloads/Pod';
import { type Selection, selectMembers } from '../../cluster/selectMembers';
import type { ClusterObject } from '../../model/ClusterObject';
import type { Draft } from './Draft';

/** An entity's members, asking for the reads that could show more of them. */
export function membersOf(
  draft: Draft,
  selection: Selection,
): Set<ClusterObject> {
  const { target } = draft.request;
  for (const kind of [Application, Kustomization, HelmRelease])
    draft.wishRead(kind);
  if (!target) {
    for (const namespace of selection.namespaces ?? [undefined]) {
      for (const kind of [Job, CronJob, Pod, PersistentVolumeClaim])
        draft.wishRead(kind, namespace);
    }
  }
  const members = selectMembers(draft.graph, selection);
  for (const member of members) {
    for (const ref of target ? [] : inventoryOf(member))
      draft.wishRead(ref, ref.namespace);
  }
  // A release belongs to the entity whose label its objects carry.
  const release = draft.graph.get(
    HelmRelease,
    target?.namespace,
    target?.kind === HelmRelease.kind ? target.name : undefined,
  );
  if (release) draft.requireSurvey(releaseIdentityOf(release).namespace);
  return members;
}
