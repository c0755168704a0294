import { isGitOpsRoot } from '../../cluster/graph/destinations';
import { namesListedBy } from '../../cluster/graph/inventoryOf';
import { named } from '../../cluster/kinds/named';
import { selectedIn } from '../../cluster/selectMembers';
import type { ClusterObject } from '../../model/ClusterObject';
import { keyWithinCluster, type Ref } from '../../model/Ref';
import type { Draft } from '../draft/Draft';

/** Whether the parent holds a root of the entity that this plan leaves out. */
function hasSiblingRoot(
  { graph, request, targets, effects }: Draft,
  parent: ClusterObject,
): boolean {
  const hub = graph.of(parent);
  if (!request.entity || hub === graph) return false;
  const selected = new Set(selectedIn(hub, request.entity.selection));
  return graph
    .targetsOf(parent, 'manages', 'owns')
    .some(
      child =>
        isGitOpsRoot(child) &&
        selected.has(child) &&
        !targets.includes(child) &&
        !effects.removal.has(child),
    );
}

/** Whether another root beside the parent deploys objects of these names to a cluster that this plan leaves out. */
function hasTwin(
  { graph, targets }: Draft,
  parent: ClusterObject,
  members: readonly Ref[],
): boolean {
  const names = new Set(members.map(keyWithinCluster));
  const covered = new Set(
    [...members, ...targets].map(object => graph.of(object)),
  );
  return graph
    .of(parent)
    .list(parent)
    .some(twin => {
      const destination = graph.destinationOf(twin);
      return (
        !(destination && covered.has(destination)) &&
        namesListedBy(twin).some(ref => names.has(keyWithinCluster(ref)))
      );
    });
}

/** One entry in Git often stands for the component on every spoke, and a plan retains only the volumes that it reaches. */
export function warnOfOtherClusters(
  draft: Draft,
  parent: ClusterObject,
  members: readonly Ref[],
): void {
  if (hasSiblingRoot(draft, parent) || hasTwin(draft, parent, members))
    draft.warn(
      'parent-serves-other-clusters',
      `What ${named(
        parent,
      )} reads from Git may also put this component in other clusters, whose volumes this plan does not retain. Make sure that the change leaves those as they are, or have a decommission waiting in each of them first.`,
      parent,
    );
}
