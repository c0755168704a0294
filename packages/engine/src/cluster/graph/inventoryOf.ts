import type { ClusterObject } from '../../model/ClusterObject';
import type { Ref } from '../../model/Ref';
import { knownKind } from '../kinds/knownKinds';
import type { ClusterGraph } from './ClusterGraph';

export { type GitOpsRoot, isGitOpsRoot } from './destinations';

/** Whether its objects are in the cluster that holds it. */
export function deploysLocally(
  graph: ClusterGraph,
  root: ClusterObject,
): boolean {
  return graph.destinationOf(root) === graph.of(root);
}

/** The names that a GitOps object lists as its own, in whichever cluster. Empty for any other kind. */
export function namesListedBy(object: ClusterObject): readonly Ref[] {
  return knownKind(object)?.inventory?.(object) ?? [];
}

/** The same as refs that any cluster's graph can look up. Empty where its destination is not in view. */
export function inventoryOf(
  graph: ClusterGraph,
  object: ClusterObject,
): readonly Ref[] {
  const names = namesListedBy(object);
  const destination = names.length > 0 && graph.destinationOf(object);
  if (!destination) return [];
  return destination === graph && !graph.cluster
    ? names
    : names.map(name => destination.refTo(name));
}
