import { cascadeOf } from '../../cluster/cascade';
import type { ClusterGraph } from '../../cluster/graph/ClusterGraph';
import { Application } from '../../cluster/kinds/argo/Application';
import { Namespace } from '../../cluster/kinds/core/Namespace';
import { remainingResources } from '../../cluster/kinds/core/namespaceConditions';
import { named } from '../../cluster/kinds/named';
import { PersistentVolume } from '../../cluster/kinds/storage/PersistentVolume';
import { PersistentVolumeClaim } from '../../cluster/kinds/storage/PersistentVolumeClaim';
import { Pod } from '../../cluster/kinds/workloads/Pod';
import type { ClusterObject } from '../../model/ClusterObject';
import { code, listed } from '../../model/util/wording';
import { claimHolders } from './claimHolders';
import { hookPhaseOf } from './deleteHooks';

/** The objects that have to go before a terminating one can. */
export function blockersOf(
  graph: ClusterGraph,
  object: ClusterObject,
): ClusterObject[] {
  if (PersistentVolumeClaim.is(object)) return claimHolders(graph, object);
  if (PersistentVolume.is(object)) return graph.sourcesOf(object, 'binds');
  return cascadeOf(graph, object).filter(
    ({ deletionTimestamp }) => deletionTimestamp,
  );
}

/** What a terminating object waits for, as a short sentence. */
export function waitOf(graph: ClusterGraph, object: ClusterObject): string {
  const blockers = blockersOf(graph, object);
  if (blockers.length > 0)
    return `Waits for ${listed(blockers.map(named))} to go.`;
  if (Namespace.is(object)) {
    const resources = remainingResources(object);
    return resources.length > 0
      ? `Waits for its ${listed(resources.map(code))} to go.`
      : 'Waits for Kubernetes to prove it empty.';
  }
  if (Application.is(object) && object.spec.operation)
    return 'Waits for a running sync to end.';
  const phase = Application.is(object) && hookPhaseOf(object);
  if (phase) return `Waits for its ${phase} hooks.`;
  if (Pod.is(object) && object.deletionGracePeriodSeconds !== 0)
    return 'Waits for its containers to stop.';
  return object.finalizers.length > 0
    ? `Waits for the finalizer ${listed(object.finalizers.map(code))}.`
    : 'Is being removed.';
}
