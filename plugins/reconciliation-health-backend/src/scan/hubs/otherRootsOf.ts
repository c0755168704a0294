import {
  gitOpsKinds,
  type ClusterGraph,
  type Observations,
  type Ref,
  unplacedRootsIn,
} from 'reconciliation-health-engine';
import type { HubListing } from './HubListing';
import type { Neighbour } from './Neighbour';

/** A read that the config confines to some namespaces has no reason, and is as whole as it will ever be. */
export function couldNotRead(
  graph: ClusterGraph,
  place: Omit<Ref, 'name'>,
): boolean {
  return (
    !graph.wasRead(place, place.namespace) &&
    graph.coverageOf(place)?.reason !== undefined
  );
}

/** What a cluster's scan tells the others, so that they take nothing for a zombie that one of its roots may manage. */
export function listRoots(graph: ClusterGraph): Omit<HubListing, 'spokes'> {
  return {
    unreadKinds: gitOpsKinds
      .filter(kind => couldNotRead(graph, kind))
      .map(({ kind }) => kind),
    unplaced: unplacedRootsIn(graph).map(({ kind, name }) => `${kind}/${name}`),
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
