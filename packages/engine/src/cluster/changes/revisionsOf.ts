import type { ClusterObject } from '../../model/ClusterObject';
import { oncePerPair } from '../../model/util/oncePer';
import { byNewest, timeOf } from '../../model/util/time';
import { ClusterGraph } from '../graph/ClusterGraph';
import { ControllerRevision } from '../kinds/workloads/ControllerRevision';
import { isLivePod, Pod } from '../kinds/workloads/Pod';
import { ReplicaSet } from '../kinds/workloads/ReplicaSet';
import type { RevisionTemplate } from '../kinds/workloads/revisionTemplate';

/** One template that a workload has had. */
export interface Revision {
  holder: ReplicaSet | ControllerRevision;
  number: number;
  template: RevisionTemplate;
  /** Those that are neither finished nor on their way out. */
  pods: Pod[];
}

const HASH_LABEL = 'controller-revision-hash';

function ofReplicaSet(graph: ClusterGraph, holder: ReplicaSet): Revision {
  return {
    holder,
    number:
      Number(holder.annotations['deployment.kubernetes.io/revision']) || 0,
    template: holder.spec.template ?? {},
    pods: graph.targetsOf(holder, 'owns').filter(Pod.is).filter(isLivePod),
  };
}

/** Newest first. Empty where they were not read. */
export const revisionsOf = oncePerPair(
  (graph: ClusterGraph, workload: ClusterObject): Revision[] => {
    const owned = graph.targetsOf(workload, 'owns');
    const pods = owned.filter(Pod.is).filter(isLivePod);
    return [
      ...owned.filter(ReplicaSet.is).map(set => ofReplicaSet(graph, set)),
      ...owned.filter(ControllerRevision.is).map(holder => ({
        holder,
        number: holder.spec.revision ?? 0,
        template: holder.spec.template ?? {},
        // A StatefulSet's pods carry the whole name, and a DaemonSet's only its end.
        pods: pods.filter(
          ({ labels }) =>
            labels[HASH_LABEL] && holder.name.endsWith(labels[HASH_LABEL]),
        ),
      })),
    ].sort((a, b) => b.number - a.number || byNewest(a.holder, b.holder));
  },
);

/** When it became the newest. Not known for one that was used again, which keeps its first creation time. */
export function startOf(
  revision: Revision,
  all: readonly Revision[],
): string | undefined {
  const { annotations, creationTimestamp } = revision.holder;
  const wasReused =
    'deployment.kubernetes.io/revision-history' in annotations ||
    all
      .slice(all.indexOf(revision) + 1)
      .some(
        ({ holder }) =>
          timeOf(holder.creationTimestamp) > timeOf(creationTimestamp),
      );
  return wasReused ? undefined : creationTimestamp;
}
