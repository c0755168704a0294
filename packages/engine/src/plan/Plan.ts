import type { Action } from '../model/Finding';
import type { StatusTest } from '../model/KindConvention';
import type { PatchOperation } from '../model/PatchOperation';
import type { Ref } from '../model/Ref';

/** @public */
export interface PlanNote {
  code: string;
  /** A sentence or two, with names between backticks. */
  message: string;
  ref?: Ref;
}

/** @public */
export type PlanPhase =
  | 'pause'
  | 'retain'
  | 'teardown'
  | 'git'
  | 'remove'
  | 'verify';

interface StepBase {
  /** Set in a decommission. */
  phase?: PlanPhase;
  ref: Ref;
  /** A sentence, with names between backticks. */
  why: string;
}

/** @public */
export interface PatchStep extends StepBase {
  verb: 'patch';
  /** Starts with `test` operations. */
  patch: PatchOperation[];
  /** Skip the step while this object still exists. */
  onlyIfGone?: Ref;
  /** Skip the step if its object has gone. */
  optional?: boolean;
  /** It pauses something. What it overwrites is saved first, and put back if the operation is called off. */
  pauses?: boolean;
  /** It cannot be undone and removes things, so it is guarded like a delete. */
  destructive?: boolean;
  /** Data depends on it. While its object exists, it must still hold before each destructive step. */
  mustHold?: boolean;
}

/**
 * Carries the UID in `ref` as its precondition.
 * @public
 */
export interface DeleteStep extends StepBase {
  verb: 'delete';
  propagation: 'Foreground' | 'Background';
  /** Finished pods whose outcome and log tail are to be saved first. */
  saveLogsOf?: Ref[];
  /** A later step creates the object again, from a copy that is to be saved first. */
  saveCopy?: boolean;
}

/**
 * Creates the object again from the copy that its delete step saved. One that is already back counts as created.
 * @public
 */
export interface CreateStep extends StepBase {
  verb: 'create';
}

/**
 * Runs a Job from a CronJob's template until it is Complete. Each attempt is purged, however it ends.
 * @public
 */
export interface TeardownStep extends StepBase {
  verb: 'create';
  teardown: {
    template: Ref;
    /** The template that was confirmed. Another one is not run. */
    generation?: number;
  };
}

/** @public */
export type WaitCondition =
  /** The step's Application runs no sync. */
  | { type: 'sync-ended' }
  /** The parent would no longer create these again. */
  | { type: 'out-of-git'; parent: Ref; refs: Ref[] }
  /** One of the tests holds for the step's object, or it has gone and that is allowed. */
  | { type: 'status'; tests: StatusTest[]; orGone: boolean }
  /** No object has any of these UIDs. */
  | { type: 'gone'; refs: Ref[] }
  /** For this long, nothing takes any of these names again. */
  | { type: 'stays-gone'; refs: Ref[]; seconds: number }
  /** An object has the step's name and another UID. */
  | { type: 'replaced' }
  | { type: 'job-ended' }
  | { type: 'request-handled'; token: string }
  | { type: 'release-settled' }
  /** The step's volume is bound to a claim with this one's name and another UID. */
  | {
      type: 'bound-again';
      claim: Ref;
      /** The same claim will do, and so will none. */ orNeverFreed?: boolean;
    };

/** @public */
export interface WaitStep extends StepBase {
  verb: 'wait';
  until: WaitCondition;
  /** Without it, the wait ends only by its outcome or by cancelling. */
  timeoutSeconds?: number;
}

/** @public */
export type PlanStep =
  | PatchStep
  | DeleteStep
  | CreateStep
  | TeardownStep
  | WaitStep;

/** @public */
export interface VolumeFate {
  claim?: Ref;
  volume?: Ref;
  /** For data that is not on a volume, the object that stands for it. */
  holder?: Ref;
  fate: 'kept' | 'destroyed' | 'unknown';
  size?: string;
  /** A sentence, with names between backticks. */
  note: string;
  /** The plan depends on this volume having the reclaim policy Retain before anything is deleted. */
  mustRetain?: boolean;
}

/**
 * Something will run whose effect we cannot see. The user acknowledges it by `name`.
 * @public
 */
export interface UnknownEffect {
  name: string;
  message: string;
}

/** @public */
export interface Plan {
  action: Action;
  target?: Ref;
  /** What the user types to confirm. */
  confirmation: string;
  /** With any of these there are no steps. */
  blockers: PlanNote[];
  warnings: PlanNote[];
  steps: PlanStep[];
  /** Everything that will be gone, directly or by cascade. */
  removes: Ref[];
  volumes: VolumeFate[];
  unknownEffects: UnknownEffect[];
  /** Set by `decommission` and `finalize`. */
  component?: ComponentRecord;
}

/**
 * What a component was. Once its root has gone, nothing in the cluster says so any more.
 * @public
 */
export interface ComponentRecord {
  roots: Ref[];
  /** What stays on purpose, and is not counted against "deleted". */
  spares: { ref: Ref; why: string }[];
  namespaces: string[];
  projects: Ref[];
}
