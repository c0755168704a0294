import type { Ref } from './Ref';

/** @public */
export interface Commit {
  /** The full hash. For a chart or an image, its version or digest. */
  id: string;
  /** Its page, where the address of its repository shows which host software serves it. */
  url?: string;
}

/**
 * A rollout of a workload, a revision of a Helm release, or a sync of an Application or a Kustomization.
 * @public
 */
export interface Change {
  /** Holds between scans. Unique within a cluster. */
  id: string;
  type: 'rollout' | 'helm' | 'sync';
  ref: Ref;
  /** Left out where the cluster does not say, as for a revision that was used again. */
  at?: string;
  failed?: boolean;
  /** A sentence, with names between backticks. */
  summary: string;
  /** From the one before, as clauses. They name variables, annotations and Helm values, and never show a value of those. */
  differences: string[];
  commit?: Commit;
}

/**
 * How a revision did while it was its workload's newest. `proven` means that it stayed well for ten minutes, and is final.
 * @public
 */
export type Standing = 'proven' | 'well' | 'unwell';

/**
 * For one workload, by the UID of each revision's ReplicaSet or ControllerRevision.
 * @public
 */
export type Standings = Readonly<Record<string, Standing | undefined>>;
