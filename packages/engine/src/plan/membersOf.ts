import { type Selection, selectMembers } from '../component/selectMembers';
import { inventoryOf } from '../graph/inventoryOf';
import { Application } from '../kinds/argo';
import { HelmRelease, Kustomization } from '../kinds/flux';
import { PersistentVolumeClaim } from '../kinds/storage';
import { CronJob, Job, Pod } from '../kinds/workloads';
import type { ClusterObject } from '../model/ClusterObject';
import { releaseIdentityOf } from '../release/releaseIdentityOf';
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
