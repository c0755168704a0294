import { EvaluateOptions } from '../diagnose/evaluate';
import { ClusterObject } from '../model/ClusterObject';
import { ClusterIdentity, Snapshot } from '../model/Snapshot';

/**
 * What has changed in one cluster, by key. No object means that it has gone.
 * @public
 */
export interface ObjectChanges {
  /** Left out for the cluster that is evaluated. */
  cluster?: string;
  objects: ReadonlyMap<string, ClusterObject | undefined>;
}

/**
 * All that a live evaluation takes for fixed. Where any of it changes, start a new one.
 * @public
 */
export interface LiveBasis
  extends Pick<
    EvaluateOptions,
    'conventions' | 'gitOpsNamespaces' | 'selectableKinds'
  > {
  coverage: Snapshot['coverage'];
  identity: ClusterIdentity;
  /** The clusters that this one's roots may deploy to, or be managed from. */
  others: readonly ClusterIdentity[];
}
