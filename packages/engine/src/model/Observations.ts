import type { ReplicaHistory } from './AutoscalerState';
import type { Standings } from './Change';
import type { GitOpsMemory } from './GitOpsMemory';
import type { Ref } from './Ref';
import { Removal } from './Removal';
import { Selection } from './Selection';

/**
 * What a read of a workload's log tails found: a line with its alert text, or an error.
 * @public
 */
export type LogObservation = { pod: Ref; container: string } & (
  | { line: string; at?: string; count: number }
  | { error: string }
);

/**
 * When each parent that left objects behind was first seen to be gone, by its `refKey`. No time means before the first scan.
 * @public
 */
export type LostParents = ReadonlyMap<string, string | undefined>;

/**
 * What only a long-running scanner knows. Each part may be missing, and rules then do without it.
 * @public
 */
export interface Observations {
  replicaHistory?: ReplicaHistory;
  /** By the `refKey` of the workload that opted in. */
  logs?: ReadonlyMap<string, LogObservation>;
  /** `backstage.io/kubernetes-id` values whose catalog entity was seen before and has gone, with when it went. */
  departedEntities?: ReadonlyMap<string, { entityRef: string; since: string }>;
  /** By entity ref: the last removal of each of its parts, newest first. `selection` is left out once the entity has gone. */
  removals?: ReadonlyMap<
    string,
    { removals: readonly Removal[]; selection?: Selection }
  >;
  /** What `observeLostParents` gave for the previous evaluation. Leave it out for the first. */
  lostParents?: LostParents;
  /** What the scans of the other clusters know of the roots that `Snapshot.others` leaves out. */
  otherRoots?: {
    /** The kinds of which some other cluster may hold a root that nobody has seen. */
    unreadKinds: readonly string[];
    /** Whether another cluster holds such a root, and its destination is not known. */
    isUnplaced(kind: string, name: string): boolean;
  };
  /** What `observeGitOps` gave for the previous evaluation. Leave it out for the first. */
  gitOps?: GitOpsMemory;
  /** `gitOps` is given, but empty only because no evaluation came before. */
  isGitOpsBlank?: boolean;
  /** What `observeRevisions` gave for the previous evaluation. */
  revisions?: ReadonlyMap<string, Standings>;
  /** The times in which a decommission may be held, in milliseconds since the epoch and in the order of their starts. */
  freezes?: readonly { from: number; until: number }[];
  /** When the objects were read, if that may be long before `now`. A controller's silence counts only up to then. */
  readAt?: Date;
}
