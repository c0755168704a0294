import type { ClusterObject } from './ClusterObject';

/**
 * A failure that has not been followed by a success.
 * @public
 */
export interface OpenFailure<T extends ClusterObject = ClusterObject> {
  /** The object as it was when it last said what fails. */
  statedBy: T;
  since?: string;
  /** A retry of it has been seen. */
  wasRetried?: boolean;
}

/**
 * What earlier evaluations saw of one GitOps object, and its status does not keep.
 * @public
 */
export interface GitOpsRecollection {
  failure?: OpenFailure;
  /** Argo CD has an error about it, in whatever words. */
  error?: { since?: string; isReported: boolean };
  /** Something that it lists is missing. No time means before the first evaluation. */
  loss?: { since?: string; isReported: boolean };
  selfHealLoopSince?: string;
  /** No time means before the first evaluation. */
  suspension?: { since?: string };
  /** Since when its controller has left a new spec alone. */
  unobservedSince?: string;
}

/**
 * By each object's key and UID.
 * @public
 */
export type GitOpsMemory = ReadonlyMap<string, GitOpsRecollection>;
