import type { Commit } from '../../model/Change';
import type { Action } from '../../model/Finding';
import type { StatusTest } from '../../model/KindConvention';
import type { PatchOperation } from '../../model/PatchOperation';
import type { Ref } from '../../model/Ref';

/** @public */
export interface PlanNote {
  code: string;
  /** A sentence or two, with names between backticks. */
  message: string;
  ref?: Ref;
  /** The commits that it names. */
  commits?: Commit[];
}

/** @public */
export type PlanPhase =
  | 'pause'
  | 'retain'
  | 'trial'
  | 'teardown'
  | 'git'
  | 'remove'
  | 'verify';

/**
 * What a step is for.
 * - `pause`: stops something that would create or revert things.
 * - `retain`, `spare`: keep data, or take an object out of its parent's cascade.
 * - `reserve`, `unreserve`, `reattach`: say which claim gets retained data next.
 * - `keep-secret`, `restore-secret`: copy a Secret to where only the backend can read it, and put it back.
 * - `wake`: sets a controller to work. A `nudge` only hurries one, and the plan can do without it.
 * - `roll`: changes a workload's template, so that its pods are replaced.
 * - `remove`, `recreate`, `teardown`: delete an object, create it again, run the teardown Job.
 * - `unlock`: marks Helm's record of a revision as failed. The patch has the labels; the record's content, which holds credentials, is added as it is sent.
 * - `destroy`: has storage erased.
 * - `wait`, `prove-deleted`: only read. The second is the proof that a component is deleted.
 * @public
 */
export type StepPurpose =
  | 'pause'
  | 'retain'
  | 'spare'
  | 'reserve'
  | 'unreserve'
  | 'reattach'
  | 'keep-secret'
  | 'restore-secret'
  | 'wake'
  | 'nudge'
  | 'roll'
  | 'remove'
  | 'recreate'
  | 'teardown'
  | 'unlock'
  | 'destroy'
  | 'wait'
  | 'prove-deleted';

/**
 * What becomes of a step if the operation fails or is cancelled.
 * - `restore`: what it overwrote is put back.
 * - `resume`: the same, unless the operation fails in the middle of a removal, which resuming would reverse.
 * - `recreate`: the object is created again from its copy.
 * - `purge`: its Job is removed.
 * @public
 */
export type StepUndo = 'none' | 'restore' | 'resume' | 'recreate' | 'purge';

interface StepBase {
  /** Every new plan sets this, `irreversible` and `undo`. */
  purpose?: StepPurpose;
  irreversible?: boolean;
  undo?: StepUndo;
  /** Its deadline: for how long a wait waits, or errors in a row are put up with. Without one, cancelling is the way out. */
  timeoutSeconds?: number;
  /** Set in a decommission. */
  phase?: PlanPhase;
  ref: Ref;
  /** That of its `ref`, where that is not the plan's own. */
  cluster?: string;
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
  /** That object goes with any of these. */
  freedBy?: Ref[];
  /** Skip the step if its object has gone. */
  optional?: boolean;
  /** It pauses something. What it overwrites is saved first, and put back if the operation is called off. */
  pauses?: boolean;
  /** It cannot be undone and removes things, so it is guarded like a delete. */
  destructive?: boolean;
  /** Data depends on it. While its object exists, it must still hold before each destructive step. */
  mustHold?: boolean;
  /** The namespace that it reserves data for, or no longer. It is neither sent nor undone for another of that name. */
  forNamespace?: Ref;
  /** The name in that namespace which it reserves data for. */
  forName?: string;
  /** It only marks a trial, and is undone once the component is up again. */
  marksTrial?: boolean;
  /** A rollback. The template of `to` can hold credentials, so it is added to the patch as that is sent. */
  revisions?: { from: Ref; to: Ref };
  /** It starts a sync, and is not needed once the Application has had another than this one. */
  lastSync?: string;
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
  /** Any change since the last check could alter what its controller does, so the delete carries that version. */
  unlessChanged?: boolean;
  /** The pod is evicted, so that its disruption budget holds. */
  evicts?: boolean;
  /** Skip the step if another object has taken the name. */
  optional?: boolean;
}

/**
 * Creates the object again from the copy that its delete step saved. One that is already back counts as created.
 * @public
 */
export interface CreateStep extends StepBase {
  verb: 'create';
  /** For how long an operation that was cancelled still waits for the old object to go. */
  graceSeconds?: number;
  /** The new Job is kept from its TTL and its CronJob's history limit until the operation ends. */
  holdsJob?: boolean;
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

/**
 * Keeps an encrypted copy of the step's Secret with retained data. The values are read only as the step runs.
 *
 * @public
 */
export interface KeepSecretStep extends StepBase {
  verb: 'create';
  keeps: {
    with: Ref[];
    /** Only they get it back. */
    owners: string[];
  };
}

/**
 * Creates the step's Secret from the copy that is kept with `from`.
 *
 * @public
 */
export interface RestoreSecretStep extends StepBase {
  verb: 'create';
  restores: {
    from: Ref;
    /** This operation made the copy, so its values take the place of any that have been generated since. */
    isOwnCopy?: boolean;
    /** Helm replaces the Secret during the install, so the values are put back as soon as it has. */
    isHook?: boolean;
    /** It follows the install, and only looks. Where the chart has written other values, the kept ones go under another name. */
    onlyChecks?: boolean;
  };
}

/**
 * Creates a claim for a volume that is reserved for it.
 *
 * @public
 */
export interface ClaimStep extends StepBase {
  verb: 'create';
  manifest: {
    apiVersion: string;
    kind: string;
    metadata: {
      name: string;
      namespace: string;
      labels?: Record<string, string>;
      annotations?: Record<string, string>;
    };
    spec: {
      volumeName: string;
      storageClassName: string;
      accessModes: string[];
      volumeMode?: string;
      resources: { requests: { storage?: string } };
    };
  };
}

/** @public */
export type WaitCondition =
  /** The step's Application runs no sync. */
  | { type: 'sync-ended' }
  /** The step's Application has no PreDelete hook left to run, or has gone. */
  | { type: 'hooks-ended' }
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
  /** The step's object is still there, and so still has this data. */
  | { type: 'not-removed'; data: Ref }
  | { type: 'job-ended' }
  /** The step's workload wants no pod, and has none. */
  | { type: 'switched-off'; selector: string }
  /** The step's workload has all its pods again, and they are ready. */
  | { type: 'switched-on'; selector: string }
  /** For this long, none of these is switched on again or removed. */
  | { type: 'trial'; seconds: number; refs: Ref[] }
  /** The step's volume is bound to a claim of this name. */
  | { type: 'bound'; claim: Ref }
  /** The step's workload has left the revision `from` for `to`, and all its pods are new and ready. */
  | { type: 'rolled-out'; selector: string; from?: Ref; to?: Ref }
  /** The step's workload has a pod that is ready, and newer than those that it had. `newest` were the last of them. */
  | { type: 'pod-replaced'; selector: string; since?: string; newest: string[] }
  /** The step's object has been seen by its controller, and is no longer suspended. */
  | { type: 'observed' }
  /** Flux has handled the request, and the step's object is ready. */
  | { type: 'reconciled'; token: string }
  /** Argo CD has compared the step's Application with its source. */
  | { type: 'refreshed' }
  /** The step's Application has ended another sync than `lastSync`. With `ifDue`, it may need none. */
  | { type: 'synced'; lastSync: string; ifDue?: boolean }
  | { type: 'request-handled'; token: string }
  | { type: 'release-settled' }
  /** The step's object is a record of Helm's that is not pending. */
  | { type: 'release-unlocked' }
  /** The step's volume is bound to a claim with this one's name and another UID. */
  | {
      type: 'bound-again';
      claim: Ref;
      /** The same claim will do, and so will none. */
      orNeverFreed?: boolean;
      /** For how long there has to be none. */
      seconds?: number;
    };

/** @public */
export interface WaitStep extends StepBase {
  verb: 'wait';
  until: WaitCondition;
  /** The wait is done only once it has been so for this long, with no repair in between. */
  settleSeconds?: number;
  /** A claim may go meanwhile, so each volume is reserved the moment that it is free. */
  reserves?: boolean;
  /** Why the operation cannot be cancelled from its first irreversible step until this wait has ended. */
  notCancellable?: string;
  /** What goes on if the operation is cancelled during this wait, as a sentence. */
  ifCancelled?: string;
}

/** @public */
export type PlanStep =
  | PatchStep
  | DeleteStep
  | CreateStep
  | TeardownStep
  | KeepSecretStep
  | RestoreSecretStep
  | ClaimStep
  | WaitStep;

/** @public */
export interface VolumeFate {
  claim?: Ref;
  volume?: Ref;
  /** For data that is not on a volume, the object that stands for it. */
  holder?: Ref;
  fate: 'kept' | 'destroyed' | 'unknown';
  /** With its unit. */
  size?: string;
  /** The names of the Secrets that are kept with it, or come back with it. */
  secrets?: string[];
  /** `namespace/name` of the claim or other holder that it was retained from. */
  origin?: string;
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
  /** It stands for dependents, and not for something that runs. */
  isDependent?: boolean;
}

/** @public */
export interface Plan {
  action: Action;
  target?: Ref;
  /** What the user types to confirm. */
  confirmation: string;
  /** It removes nothing, so it needs no typed `confirmation`. */
  confirmsByClick?: boolean;
  /** It only undoes a pause that one of our operations made. */
  restores?: boolean;
  /** What a rollback or a resume changes. */
  changes?: { summary: string; differences: string[] };
  /** With any of these there are no steps. */
  blockers: PlanNote[];
  warnings: PlanNote[];
  steps: PlanStep[];
  /** Everything that will be gone, directly or by cascade. */
  removes: Ref[];
  /** What goes only on some outcome, or if a controller decides so. */
  mayRemove?: Ref[];
  /** What is patched. */
  writes?: Ref[];
  /** What is not meant to go, but is within the reach of a controller that the plan wakes or of something that it runs. */
  exposes?: Ref[];
  volumes: VolumeFate[];
  unknownEffects: UnknownEffect[];
  /** Set by `decommission` and `finalize`. */
  component?: ComponentRecord;
  /** Set by `decommission`. */
  dependents?: Dependents;
  /** What its `finalize` will need acknowledged besides, for a form that asks for both at once. */
  finalizeEffects?: UnknownEffect[];
  trial?: Trial;
  /** `reattach-data`: the claim that gets the volume, as YAML. */
  claimManifest?: string;
}

/**
 * Something that stays, and relies on what goes.
 *
 * @public
 */
export interface Dependent {
  /** An entity's ref, or else an object's. */
  name: string;
  entityRef?: string;
  /** Its objects that rely on the component. */
  refs: Ref[];
  owners: string[];
  /** Sentences, with names between backticks. */
  evidence: string[];
  /** It is not known to be idle, so it has to be acknowledged. */
  isLive: boolean;
  /** It sends requests on to the component, and so fails whenever that has no pods. */
  isRoute?: boolean;
}

/** @public */
export interface Dependents {
  items: Dependent[];
  /** Those that the reader may not see. */
  hidden?: { count: number; live: number };
  /** Where a dependent would not be found, as sentences. */
  notSeen: string[];
}

/**
 * A time for which a component is only switched off.
 *
 * @public
 */
export interface Trial {
  seconds: number;
  /** The GitOps objects that it holds still. */
  frozen: Ref[];
  /** They prove that a component which is restored is up again. */
  checks: WaitStep[];
  /** The workloads that were not healthy before it, and so have no check. */
  unwell: Ref[];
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
  /** Its namespaces in other clusters than the plan's own. */
  otherNamespaces?: Ref[];
  projects: Ref[];
}

/** @public */
export interface WaitOutcome {
  /** `unknown`: it is over, and nobody saw how it ended. */
  state: 'waiting' | 'done' | 'failed' | 'unknown';
  /** A sentence, with names between backticks. */
  detail: string;
}
