import type { Action } from '../model/Finding';
import type { Ref } from '../model/Ref';

/** @public */
export interface PlanNote {
  code: string;
  /** A sentence or two, with names between backticks. */
  message: string;
  ref?: Ref;
}

/**
 * A JSON Patch operation. An `add` may name a path whose parents do not exist yet; whoever sends it creates them.
 * @public
 */
export interface PatchOperation {
  op: 'test' | 'add' | 'replace' | 'remove';
  path: string;
  value?: unknown;
}

interface StepBase {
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

/** @public */
export type WaitCondition =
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
  | { type: 'bound-again'; claim: Ref };

/** @public */
export interface WaitStep extends StepBase {
  verb: 'wait';
  until: WaitCondition;
  /** Without it, the wait ends only by its outcome or by cancelling. */
  timeoutSeconds?: number;
}

/** @public */
export type PlanStep = PatchStep | DeleteStep | CreateStep | WaitStep;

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
}
