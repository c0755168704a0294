import type { ClusterGraph } from '../cluster/graph/ClusterGraph';
import { destinationNameOf, isGitOpsRoot } from '../cluster/graph/destinations';
import type { ClusterObject } from '../model/ClusterObject';
import type { NotChecked } from '../model/Snapshot';
import { groupBy, unique } from '../model/util/collections';
import { code, listed } from '../model/util/wording';

/** A root's own word is no proof that its members are well, so one that deploys out of sight leaves a gap. */
export function destinationGaps(
  graph: ClusterGraph,
  members: readonly ClusterObject[],
): NotChecked[] {
  const unplaced = members.filter(
    member => isGitOpsRoot(member) && !graph.destinationOf(member),
  );
  return [...groupBy(unplaced, ({ kind }) => kind)].map(([kind, roots]) => {
    const names = listed(roots.map(({ name }) => code(name)));
    const places = unique(
      roots.map(root => code(destinationNameOf(root) || '(no destination)')),
    );
    return {
      kind,
      reason: `The members of ${names} were not checked, because they are in another cluster: ${listed(
        places,
      )}. Add that cluster to \`reconciliationHealth.clusters\`, or if it is already scanned, add that name to its \`knownAs\`.`,
    };
  });
}
