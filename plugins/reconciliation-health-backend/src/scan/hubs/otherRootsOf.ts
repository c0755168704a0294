import {
  type ClusterGraph,
  gitOpsKinds,
  type Observations,
} from 'reconciliation-health-engine';
import type { HubListing } from './HubListing';
import type { Neighbour } from './Neighbours';

/** What a cluster's scan tells the others, so that they take nothing for a zombie that one of its roots may manage. */
export function listRoots(graph: ClusterGraph): Omit<HubListing, 'spokes'> {
  return {
    // Reads that the config confines to some namespaces have no reason, and are as whole as they will ever be.
    unreadKinds: gitOpsKinds
      .filter(kind => !graph.wasRead(kind) && graph.coverageOf(kind)?.reason)
      .map(({ kind }) => kind),
    unplaced: gitOpsKinds
      .flatMap(kind => graph.list(kind))
      .filter(root => !graph.destinationOf(root))
      .map(({ kind, name }) => `${kind}/${name}`),
  };
}

/** A stale cluster that deployed nowhere else when it was last read is taken to be no hub. */
function unreadKindsIn({ listing, isStale }: Neighbour): readonly string[] {
  const isHub = listing && listing.spokes.size + listing.unplaced.size > 0;
  return !listing || (isStale && isHub)
    ? gitOpsKinds.map(({ kind }) => kind)
    : listing.unreadKinds;
}

export function otherRootsOf(
  others: readonly Neighbour[],
): NonNullable<Observations['otherRoots']> {
  return {
    unreadKinds: [...new Set(others.flatMap(unreadKindsIn))].sort(),
    isUnplaced: (kind, name) =>
      others.some(({ listing }) => listing?.unplaced.has(`${kind}/${name}`)),
  };
}
