import { isContainer } from '../../cluster/cascade';
import { consentingOwners, OWNERS_ANNOTATION } from '../../cluster/consent';
import { fluxManagersOf, namesApplication } from '../../cluster/graph/tracking';
import { verifiedOwnersOf } from '../../cluster/graph/verifiedOwnersOf';
import { Application } from '../../cluster/kinds/argo/Application';
import { PersistentVolume } from '../../cluster/kinds/storage/PersistentVolume';
import type { ClusterObject } from '../../model/ClusterObject';
import { keyWithinCluster, kindKey, type Ref } from '../../model/Ref';
import { reachable } from '../../model/util/collections';
import type { Draft } from './Draft';

/** Whether the object had its consent from a root of the confirmed plan, which has gone and left it. That consent stands. */
export function hasLostItsVoucher(
  { graph, confirmed }: Draft,
  object: ClusterObject,
): boolean {
  if (!confirmed || isContainer(object)) return false;
  const lineage = [...reachable([object], one => verifiedOwnersOf(graph, one))];
  if (lineage.some(({ annotations }) => OWNERS_ANNOTATION in annotations))
    return false;

  const names = (one: ClusterObject, root: Ref) =>
    kindKey(root) === kindKey(Application)
      ? namesApplication(graph, one, root)
      : fluxManagersOf(one).some(
          ref => keyWithinCluster(ref) === keyWithinCluster(root),
        );
  // A root in a GitOps namespace has consent only by an annotation, and that comes before the one of any namespace.
  const spokeFor = (root: Ref) =>
    object.namespace || PersistentVolume.is(object)
      ? root.cluster === object.cluster &&
        graph.gitOpsNamespaces.includes(root.namespace ?? '')
      : consentingOwners(graph, object).length === 0;
  const { removes, component } = confirmed.plan;
  const listed = lineage.filter(one => confirmed.removes(one));
  return [...removes, ...(component?.roots ?? [])].some(
    root =>
      !graph.find(root) &&
      listed.some(one => names(one, root)) &&
      spokeFor(root),
  );
}
