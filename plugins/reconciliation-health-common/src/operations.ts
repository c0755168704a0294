import type {
  Action,
  ComponentRecord,
  Finding,
  Plan,
  PlanOptions,
  PlanPhase,
  PlanStep,
  PlanTarget,
  Ref,
} from 'reconciliation-health-engine';
import { Dependents } from 'reconciliation-health-engine';
import { Approval, Hold, PlanPolicy, ReaderRights } from './changePolicy';

export type {
  ComponentRecord,
  Dependent,
  Dependents,
  Plan,
  PlanNote,
  PlanOptions,
  PlanPhase,
  PlanStep,
  PlanTarget,
  UnknownEffect,
  VolumeFate,
} from 'reconciliation-health-engine';

/**
 * The body of `POST /plans`.
 * @public
 */
export interface CreatePlanRequest {
  /** Left out for `reattach-data` and `purge-data`, which need no entity. */
  entityRef?: string;
  cluster: string;
  action: Action;
  /** Left out for `decommission` and `finalize`, which take the whole entity. */
  target?: PlanTarget;
  options?: PlanOptions & {
    /** `finalize`: remove the entity from the catalog at the end. */
    unregister?: boolean;
  };
}

/**
 * A plan that its author can confirm, once, until it expires.
 * @public
 */
export interface OpenPlan extends Plan {
  id: string;
  entityRef?: string;
  /** Where it was asked for. A ref without a `cluster` of its own is in this one. */
  cluster: string;
  /** The further clusters that it works in, such as a hub's spoke. */
  otherClusters?: string[];
  expiresAt: string;
  /** As they were asked for. They are part of what is confirmed. */
  options?: CreatePlanRequest['options'];
  /** Left out where it touches no configured environment. */
  policy?: PlanPolicy;
}

/**
 * The body of `POST /operations`.
 * @public
 */
export interface StartOperationRequest {
  planId: string;
  /** May be left out for a plan that `confirmsByClick`. */
  confirmation?: string;
  /** The `name` of each of the plan's unknown effects. */
  acknowledged?: string[];
  /** Why it is done. An environment can require it. */
  reason?: string;
  /** The ids of the plans for the same job in other clusters. All start, or await one approval, or none does. */
  together?: string[];
}

/**
 * `unknown`: it set something to work, and nobody saw how that ended. `rejected`, `expired` and `outdated` end a
 * request for approval, the last because its plan had grown. One that is withdrawn is `cancelled`.
 * @public
 */
export type OperationState =
  | 'running'
  | 'succeeded'
  | 'failed'
  | 'cancelled'
  | 'unknown'
  | 'awaiting-approval'
  | 'rejected'
  | 'expired'
  | 'outdated';

/**
 * One run of a teardown Job.
 * @public
 */
export interface TeardownAttempt {
  number: number;
  state:
    | 'running'
    | 'failed'
    | 'succeeded'
    | 'unknown'
    | 'template-missing'
    | 'image-missing'
    | 'not-starting';
  /** Names stand between backticks. */
  detail: string;
  at: string;
  /** When the next attempt starts. */
  retryAt?: string;
}

/**
 * Where one of the objects that an operation removes stands.
 * @public
 */
export interface OperationMember {
  ref: Ref;
  state: 'gone' | 'terminating' | 'waiting' | 'blocked' | 'came-back';
  /** Names stand between backticks. */
  waitsFor?: string;
}

/** @public */
export interface OperationStep
  extends Pick<PlanStep, 'verb' | 'ref' | 'cluster' | 'why'> {
  state: 'pending' | 'running' | 'done' | 'failed' | 'skipped' | 'unknown';
  /** What it waits for, or how it ended. Names stand between backticks. */
  detail?: string;
  startedAt?: string;
  endedAt?: string;
  /** Set in a decommission. */
  phase?: PlanPhase;
  /** Where it writes or looks. Set if any step of the operation is in another cluster than the operation's own. */
  clusters?: string[];
  /** Set for a teardown step. */
  attempts?: TeardownAttempt[];
}

/**
 * What was saved of a Job or a pod before it was deleted.
 * @public
 */
export interface SavedOutcome {
  ref: Ref;
  summary: string;
  /** Each has a `tail`, or else the `error` that kept it from being read. */
  logs: { pod: string; container: string; tail?: string; error?: string }[];
}

/**
 * One line of an entity's history.
 * @public
 */
export interface OperationSummary {
  id: string;
  action: Action;
  entityRef?: string;
  /** Where it was asked for. A ref without a `cluster` of its own is in this one. */
  cluster: string;
  /** The further clusters that it works in, such as a hub's spoke. */
  otherClusters?: string[];
  target?: Ref;
  /** For an action on retained data: the `namespace/name` that had it. */
  origin?: string;
  /** Set where it is about a part of the component. */
  part?: ComponentPart;
  state: OperationState;
  /** Who asked for it. */
  startedBy: string;
  /** Until a request is carried out, when it was made. */
  startedAt: string;
  reason?: string;
  /** The configured ones that it touches. */
  environments?: string[];
  approval?: Approval;
  endedAt?: string;
  cancelledBy?: string;
  /** How it ended. Names stand between backticks. */
  outcome?: string;
}

/** @public */
export interface Operation
  extends OperationSummary,
    Pick<
      Plan,
      'removes' | 'volumes' | 'warnings' | 'changes' | 'claimManifest'
    > {
  steps: OperationStep[];
  acknowledged: string[];
  saved: SavedOutcome[];
  /** Why it failed or is held up, where the rules can tell. */
  findings: Finding[];
  /** Set while it runs and cancelling would do harm, with the reason. */
  notCancellable?: string;
  /** What goes on if it is cancelled now. */
  ifCancelled?: string;
  /** Set for `decommission` and `finalize`. */
  component?: ComponentRecord;
  /** Of a large component, only the first. */
  members?: OperationMember[];
  /** As the plan found them. */
  dependents?: Dependents;
  /** Set while the component is only switched off. */
  trial?: RunningTrial;
  /** Set by a `finalize` that unregisters an entity which this source will bring back. */
  entityReturnsFrom?: string;
  /** What was asked for. Set for a request that has not started. */
  requested?: { plan: Plan; options?: CreatePlanRequest['options'] };
  /** Set where it needed approval. */
  rights?: ReaderRights;
  /** Set while a freeze holds it. */
  heldBy?: Hold;
}

/**
 * What narrows a decommission or a finalize.
 *
 * @public
 */
export interface ComponentPart {
  environment?: string;
  namespaces?: string[];
}

/** @public */
export interface RunningTrial {
  endsAt: string;
  /** The names of the dependents that have broken since it began. */
  broken: string[];
  /** How many more have, that the reader may not see. */
  hiddenBroken: number;
}

/**
 * The answer of `GET /entities/:kind/:namespace/:name/operations`, and of `GET /operations` for those that the caller
 * started: the ones that the caller may read, newest first.
 * @public
 */
export interface OperationList {
  items: OperationSummary[];
  nextCursor?: string;
}

/**
 * The answer of `GET /entities/:kind/:namespace/:name/actions`. It comes from the config, the last scan and the permission
 * policy; the cluster's consent and the blockers are known only once a plan is asked for.
 * @public
 */
export interface ActionAvailability {
  items: {
    cluster: string;
    action: Action;
    /** Left out where the action is available. */
    unavailable?: { reason: string; remedy: string };
    /** By namespace, where the change policy rules it out for only some of the entity's objects. */
    unavailableIn?: Record<string, { reason: string; remedy: string }>;
  }[];
  /** Says once what `items` say for each action and cluster, where a whole cluster or every action is ruled out. */
  refusals?: {
    reason: string;
    remedy: string;
    /** Set where it holds for one cluster only. */
    cluster?: string;
    /** The entity's owners, where they are the ones to ask. */
    ask?: string[];
  }[];
  /** What a decommission can be narrowed to. */
  environments?: { name: string; clusters: string[] }[];
}
