import { fluxManagersOf } from '../../cluster/graph/tracking';
import { HelmRelease } from '../../cluster/kinds/flux/HelmRelease';
import { PersistentVolumeClaim } from '../../cluster/kinds/storage/PersistentVolumeClaim';
import { hasEnded } from '../../cluster/kinds/workloads/classifyJob';
import { Job } from '../../cluster/kinds/workloads/Job';
import { isFinishedPod, Pod } from '../../cluster/kinds/workloads/Pod';
import { claimNamesOf } from '../../cluster/kinds/workloads/workloadKinds';
import { outlastsDecommission } from '../../diagnose/deletion/decommissionMark';
import type { ClusterObject } from '../../model/ClusterObject';
import { keyWithinCluster, kindKey } from '../../model/Ref';
import { unique } from '../../model/util/collections';
import type { Draft } from '../draft/Draft';
import { namespacesOf } from '../draft/recordedNamespaces';
import { isDeleteHook } from '../removal/helmHooks';
import type { EarlierRemoval } from './sparing';

function isRunning(object: ClusterObject): boolean {
  return Pod.is(object)
    ? !isFinishedPod(object)
    : Job.is(object) && !hasEnded(object);
}

/**
 * The objects of the delete hooks of a component's releases. The uninstall makes them anew and may leave them, so they
 * do not count against "deleted", and `finalize` removes them. One that still runs, or holds data, is a member as any other.
 */
export function hookRemainsOf(
  draft: Draft,
  own: ReadonlySet<ClusterObject>,
  earlier: EarlierRemoval | undefined,
): ClusterObject[] {
  const { graph } = draft;
  const removed = new Set(
    earlier?.removes
      .filter(ref => kindKey(ref) === kindKey(HelmRelease))
      .map(keyWithinCluster),
  );
  const wasOurs = (object: ClusterObject) =>
    fluxManagersOf(object).some(ref => removed.has(keyWithinCluster(ref)));
  const unlabelled = (removed.size > 0 ? namespacesOf(earlier?.component) : [])
    .filter(namespace => draft.requireSurvey(namespace.name, namespace))
    .flatMap(namespace => graph.of(namespace).contentsOf(namespace.name))
    .filter(wasOurs);

  return unique([...own, ...unlabelled]).filter(object => {
    if (
      !isDeleteHook(object) ||
      PersistentVolumeClaim.is(object) ||
      outlastsDecommission(object) ||
      isRunning(object)
    )
      return false;
    const release = graph.sourcesOf(object, 'manages').find(HelmRelease.is);
    // Until the release has gone, its claims have to be freed.
    return release
      ? own.has(release) && claimNamesOf(object).length === 0
      : removed.size > 0;
  });
}
