import type { ClusterGraph } from '../../cluster/graph/ClusterGraph';
import type { PersistentVolumeClaim } from '../../cluster/kinds/storage/PersistentVolumeClaim';
import { Pod } from '../../cluster/kinds/workloads/Pod';
import type { ClusterObject } from '../../model/ClusterObject';

export const CLAIM_PROTECTION = 'kubernetes.io/pvc-protection';

/** Every pod that has a node holds its claims, finished or not. One that was never scheduled does not. */
export function claimHolders(
  graph: ClusterGraph,
  claim: PersistentVolumeClaim,
): Pod[] {
  const hasLetGo = (pod: Pod) =>
    pod.deletionGracePeriodSeconds === 0 &&
    pod.spec.volumes?.some(
      ({ name, ephemeral }) =>
        ephemeral && `${pod.name}-${name}` === claim.name,
    );
  return graph
    .sourcesOf(claim, 'mounts')
    .filter(Pod.is)
    .filter(pod => pod.spec.nodeName && !hasLetGo(pod));
}

/** Whether its own deletion, or an owner's, is under way. */
export function isLeaving(graph: ClusterGraph, object: ClusterObject): boolean {
  return [object, ...graph.ownersOf(object)].some(
    ({ deletionTimestamp }) => deletionTimestamp,
  );
}
