import { ClusterIdentity } from 'reconciliation-health-engine';

/** A cluster, as the scans of the others know it. */
export interface Neighbour {
  identity: ClusterIdentity;
  isStale: boolean;
  /** Left out until its first scan. */
  listing?: {
    spokes: ReadonlyMap<string, string>;
    unreadKinds: readonly string[];
    unplaced: ReadonlySet<string>;
    unplacedDigest: string;
  };
}
