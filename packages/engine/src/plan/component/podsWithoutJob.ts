import { Job } from '../../cluster/kinds/workloads/Job';
import { Pod } from '../../cluster/kinds/workloads/Pod';
import { kindKey } from '../../model/Ref';
import type { Draft } from '../draft/Draft';
import { namespacesOf } from '../draft/recordedNamespaces';

/**
 * Delete hooks come and go during a removal, and a read can catch a hook's pod without the Job that says whose it is.
 * Such a pod keeps nothing: either its Job has gone and it follows, or both are newer than the read.
 */
export function podsWithoutJob({ graph, confirmed }: Draft): Pod[] {
  if (!confirmed) return [];
  // A parent that we wait for may have pruned the root since that was read.
  if (!confirmed.isUnderWay(graph) && confirmed.gitWaits.length === 0)
    return [];
  return namespacesOf(confirmed.plan.component)
    .filter(near => graph.of(near).gapsIn(near.name)?.length === 0)
    .flatMap(near => graph.of(near).contentsOf(near.name))
    .filter(Pod.is)
    .filter(
      pod =>
        pod.owners.some(owner => kindKey(owner) === kindKey(Job)) &&
        graph.ownersOf(pod).length === 0,
    );
}
