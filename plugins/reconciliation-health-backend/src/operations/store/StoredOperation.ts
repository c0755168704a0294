import type {
  OperationMember,
  OperationState,
  OperationStep,
  OperationSummary,
  SavedOutcome,
} from 'backstage-plugin-reconciliation-health-common';
import {
  CreatePlanRequest,
  Hold,
} from 'backstage-plugin-reconciliation-health-common';
import type {
  Finding,
  Plan,
  PlanNote,
  PlanRequest,
  ReadNeed,
  Ref,
  VolumeFate,
} from 'reconciliation-health-engine';
import { Dependents, PlanResult, Site } from 'reconciliation-health-engine';
import { Sweep } from './Sweep';
import type { Unregistration } from './Unregistration';

export interface Heading
  extends Pick<
    OperationSummary,
    | 'id'
    | 'action'
    | 'cluster'
    | 'otherClusters'
    | 'target'
    | 'origin'
    | 'part'
    | 'startedBy'
    | 'startedAt'
    | 'reason'
    | 'environments'
    | 'approval'
  > {
  /** Left out for an action on retained data. */
  entityRef?: string;
  /** Whom the cluster consented to at the start. A reader needs every ref of one of these lists. */
  consentedTo: string[][];
  /** They stand in for the policy's conditions once the entity has gone. */
  entityOwners: string[];
}

export type Subject = Ref & { apiVersion?: string };

/** What was confirmed. Once the operation has started, it never changes. */
export interface Mandate {
  plan: Plan;
  request: PlanRequest;
  needs: ReadNeed[];
  /** That of the confirmation. Left out by version 1. */
  sweep?: Sweep;
  /** The object that its Events are about. */
  subject: Subject;
  /** The same, for each other cluster in which it changes something. */
  otherSubjects?: Subject[];
  /** The clusters that the entity's annotation allowed. Without it, all. */
  entityClusters?: string[];
  /** Of the namespaces that its steps work in. */
  namespaceUids: string[];
  acknowledged: string[];
  /** All that were found. The plan has none, since each reader may see others. */
  dependents?: Dependents;
  /** Of the namespaces and projects that the plan's component record names. */
  homeUids?: string[];
  /** Done last, once every step has succeeded. */
  unregister?: Unregistration;
  /** Where it takes effect. Left out by version 1. */
  sites?: Site[];
  /** What an approval is bound to. Set until a request starts. */
  proposal?: Pick<PlanResult, 'stakes'> & { asked: CreatePlanRequest };
}

/** `in-doubt` is saved before the write goes out, so that after a crash the cluster is asked how it went. */
export type WriteState = 'unsent' | 'in-doubt' | 'applied' | 'refused';

export interface StepProgress
  extends Pick<
    OperationStep,
    'state' | 'detail' | 'startedAt' | 'endedAt' | 'attempts'
  > {
  /** Left out where it is `unsent`. */
  write?: WriteState;
  /** Until when a write that got no answer can still take effect. */
  mayLandUntil?: string;
  /** Of a patch that can be undone, saved before it is sent. */
  overwritten?: Overwritten[];
  /** Set once a patch has been undone, or found not to need it. */
  restored?: { state: 'restored' | 'left' | 'failed'; detail: string };
  /** The `resourceVersion` of the Secret that was copied. */
  keptVersion?: string;
  /** Of the teardown's Job template, as it was confirmed. */
  templateDigest?: string;
  /** How many of `attempts` have an outcome. A missing image shows before it is one. */
  endedAttempts?: number;
  /** The teardown's Job, from before it is created until it has gone. */
  job?: Ref & { stalledSince?: string; purgedAt?: string };
}

/** One field that a patch changed. Without `original`, it did not exist. */
export interface Overwritten {
  path: string;
  written?: unknown;
  original?: unknown;
  /** The outermost parent that the patch had to create. */
  createdParent?: string;
}

export interface Ending {
  state: 'succeeded' | 'failed' | 'cancelled' | 'unknown';
  outcome: string;
}

/** An ending, or that of a request which never started. */
export interface Conclusion {
  state: Exclude<OperationState, 'running' | 'awaiting-approval'>;
  outcome: string;
  endedAt: string;
}

export interface Progress {
  steps: StepProgress[];
  saved: SavedOutcome[];
  findings: Finding[];
  /** Guards that tripped when it was too late to stop. */
  alarms: PlanNote[];
  /** What the way back could neither finish nor undo. */
  unfinished?: Finding[];
  /** Once set, no further step runs, and only the way back is left. */
  ending?: Ending;
  endingSince?: string;
  /** Data that appeared after the confirmation, and was retained. */
  volumes?: VolumeFate[];
  members?: OperationMember[];
  /** A dependent has broken during the trial. */
  hasBrokenDependent?: boolean;
  heldBy?: Hold;
  /** How the component was found after a trial was undone. */
  restoration?: { isHealthy: boolean; detail: string };
}

/** Enough for a line of history, and to decide who may see it. */
export interface OperationHead {
  heading: Heading;
  cancelledBy?: string;
  conclusion?: Conclusion;
}

export interface StoredOperation extends OperationHead {
  mandate: Mandate;
  progress: Progress;
  /** Encrypted objects, by their `refKey`. */
  copies: Record<string, string>;
  notCancellable?: string;
}
