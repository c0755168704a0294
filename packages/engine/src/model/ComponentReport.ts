import type { AutoscalerSummary } from './AutoscalerState';
import type { Finding } from './Finding';
import type { Health } from './Health';
import type { Ref } from './Ref';
import type { NotChecked } from './Snapshot';

/** @public */
export type JobPhase =
  | 'complete'
  | 'failed'
  | 'completing'
  | 'failing'
  | 'suspended'
  | 'retrying'
  | 'running'
  | 'never-started'
  | 'stuck-stopping';

/** @public */
export interface JobSummary {
  ref: Ref;
  phase: JobPhase;
  /** A short sentence, with names between backticks. */
  detail: string;
  cronJob?: string;
  startedAt?: string;
  finishedAt?: string;
  succeeded: number;
  failed: number;
}

/** @public */
export type ReleaseState =
  | 'ready'
  | 'progressing'
  | 'suspended'
  | 'uninstalling'
  | 'missing-rollback-target'
  | 'retries-exhausted'
  | 'pending-lock'
  | 'frozen-uninstall'
  | 'rolled-back'
  | 'source-not-ready'
  | 'dependency-not-ready'
  | 'retrying'
  | 'failed';

/** @public */
export interface ReleaseSummary {
  ref: Ref;
  state: ReleaseState;
  /** A short sentence, with names between backticks. */
  detail: string;
  chart?: string;
  /** Newest first. */
  history: {
    revision?: number;
    status?: string;
    chartVersion?: string;
    deployedAt?: string;
  }[];
}

/** @public */
export type DeletionPhase = 'active' | 'deleting' | 'blocked' | 'deleted';

/** @public */
export interface RemainingMember {
  ref: Ref;
  /** `waiting`: it will be deleted, but has not been asked to go yet. */
  state: 'blocked' | 'terminating' | 'waiting';
  /** A short sentence, with names between backticks. */
  waitsFor: string;
}

/** @public */
export interface DeletionSummary {
  phase: DeletionPhase;
  /** False where only some members are going and the component itself stays. */
  whole: boolean;
  since?: string;
  /** Of the members that are to go. `total` is the sum of the others. */
  counts: {
    total: number;
    gone: number;
    blocked: number;
    terminating: number;
    waiting: number;
  };
  /** Blocked ones first. Cut short for a very large component; `counts` never is. */
  remaining: RemainingMember[];
  /** Once it is `deleted`: when its operation ended, or else when a scan first saw that. */
  deletedAt?: string;
  /** Who asked for the operation that deleted it. Left out where none did. */
  deletedBy?: string;
  operationId?: string;
  finalizedAt?: string;
  /** Where its data is, once it is `deleted`. `gone` data has been purged or removed since. */
  data?: { ref: Ref; origin: string; state: 'retained' | 'in-use' | 'gone' }[];
  /** The operations whose removal no longer holds, because something of it is back. */
  undone?: string[];
}

/**
 * One component in one cluster. Plain JSON, and equal between scans while nothing changes.
 * @public
 */
export interface ComponentReport {
  health: Health;
  /** Zero where nothing matched. */
  objectCount: number;
  /** Worst first. */
  findings: Finding[];
  /** `needed` marks the gaps that keep this component from being called healthy. */
  notChecked: (NotChecked & { needed: boolean })[];
  /** Those that need attention first, then the newest. Cut short where there are very many. */
  jobs: JobSummary[];
  releases: ReleaseSummary[];
  autoscalers: AutoscalerSummary[];
  /** How many were left out of each of those lists that was cut short. */
  omitted?: Partial<Record<'jobs' | 'releases' | 'autoscalers', number>>;
  deletion: DeletionSummary;
  /** Set while a trial has switched off all or some of it. */
  trial?: { until: string; whole: boolean };
  /** Those of its workloads, where they are in more than one. */
  namespaces?: string[];
  /** The other clusters that its roots deploy to. Their reports have those members. */
  deploysTo?: string[];
  /** The other clusters whose roots deploy it here. */
  deployedFrom?: string[];
}
