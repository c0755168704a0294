import type { ClusterGraph } from '../cluster/graph/ClusterGraph';
import { clustersWithObjects } from '../cluster/graph/clustersWithObjects';
import { isBookkeeping } from '../cluster/kinds/knownKinds';
import { selectedIn, selectMembers } from '../cluster/selectMembers';
import type { ClusterObject } from '../model/ClusterObject';
import { Selection } from '../model/Selection';

/**
 * An entity's members in a scan, whose other clusters hold only what bears on this one. `clusters` confines what is
 * selected: to objects that are in one of them, and roots that deploy to one. What those manage may lie elsewhere.
 * @public
 */
export function membersInScan(
  graph: ClusterGraph,
  selection: Selection,
  clusters?: readonly string[],
): Set<ClusterObject> {
  const isNamed = (cluster: ClusterGraph | undefined) =>
    clusters?.some(name => name === cluster?.identity?.name) ?? true;
  const selected = clustersWithObjects(graph).flatMap(cluster =>
    selectedIn(cluster, selection).filter(
      object => isNamed(cluster) || isNamed(graph.destinationOf(object)),
    ),
  );
  const members = selectMembers(graph, selection, selected);
  for (const member of members)
    if (isBookkeeping(member)) members.delete(member);
  return members;
}
