import type { PlanAccess } from '../../model/Access';
import type { Standings } from '../../model/Change';
import type { Action } from '../../model/Finding';
import type { KindConvention } from '../../model/KindConvention';
import type { GroupKind } from '../../model/Ref';
import { Scope, Site } from '../../model/Scope';
import { Selection } from '../../model/Selection';
import type {
  DeleteStep,
  PatchStep,
  Plan,
  PlanNote,
  VolumeFate,
  WaitOutcome,
} from './Plan';

/**
 * The group may be left out where the kind's name is enough. With a UID, a replacement under the same name is refused.
 * @public
 */
export interface PlanTarget {
  group?: string;
  kind: string;
  namespace?: string;
  name: string;
  uid?: string;
  /** As on the target of a finding's action. The backend then plans in that cluster. */
  cluster?: string;
}

/** @public */
export interface PlanOptions {
  /** `decommission`: do not run the teardown Job. */
  skipTeardown?: boolean;
  /** `decommission`: switch the component off, and remove it only after this long. */
  trialSeconds?: number;
  /** `decommission`, `finalize`: only what is in this configured environment. */
  environment?: string;
  /** `decommission`, `finalize`: only what is in these namespaces. */
  namespaces?: string[];
  /** `reattach-data`: create no claim, and wait for the one that a deployment makes. */
  waitForClaim?: boolean;
  /** `rollback`: first pause the GitOps object that would undo it. */
  pause?: boolean;
  /** `reattach-data`: where the data is to be reserved. Both default to where it came from. */
  namespace?: string;
  name?: string;
}

/** @public */
export interface PlanRequest {
  action: Action;
  /** Without it, `purge-job` takes every finished Job of the selection. */
  target?: PlanTarget;
  /** The entity that the request came through. The target must be one of its members. */
  entity?: { ref: string; name: string; selection: Selection };
  /** Who is asking. A preview leaves it out, and consent is then not checked. */
  asker?: {
    /** Lower case. */ ownershipRefs: readonly string[];
    isAdmin: boolean;
  };
  options?: PlanOptions;
  /** Where the environment that the options name is. */
  environment?: Scope;
  /** Where a change policy has rules for this action. A step that can be left out stays away from them. */
  guarded?: readonly Scope[];
  /** `reattach-data`: the Secrets that are kept with the target. */
  keptSecrets?: { name: string; owners: string[]; isHook: boolean }[];
  /** Set where there is no key to encrypt a copy of a Secret with. */
  cannotKeepSecrets?: boolean;
  /** The plan of the component's last decommission in this cluster. */
  decommissioned?: Pick<Plan, 'removes' | 'component'>;
  /** How the target's revisions have done, as scans saw it. */
  standings?: Standings;
  /** The fields of the target that earlier operations changed to pause it, and have not put back. */
  leftPaused?: {
    uid?: string;
    fields: { path: string; written?: unknown; original?: unknown }[];
  };
  conventions?: readonly KindConvention[];
  /** As in `EvaluateOptions`. */
  gitOpsNamespaces?: readonly string[];
  /** Further namespaces that, like `kube-system`, are never removed, and neither are the controllers in them. */
  systemNamespaces?: readonly string[];
}

/**
 * A read that the planner wants: a kind (in one namespace, or everywhere), or with no kind all that a namespace holds.
 * @public
 */
export type ReadNeed = (
  | { kind: GroupKind; namespace?: string }
  | { kind?: undefined; namespace: string }
) & {
  /** One of the snapshot's `others`. */
  cluster?: string;
  /** Only the objects of the kind that match this, in the whole cluster. It is written as `kubectl --selector` takes it. */
  labelSelector?: string;
  /** Only a new plan wants it, and no recheck. */
  isOnce?: boolean;
};

/** @public */
export interface Verdict {
  blockers: PlanNote[];
  /** Set where the asker may not even see the plan. The message names nothing but the target and what is missing. */
  refusal?: PlanNote;
  /** From a recheck: patches that retain, spare or mark what is new or has lost that. Apply them, and ask again. */
  repairs?: PatchStep[];
  /** From a recheck without blockers: finished hooks that hold a claim which the plan removes. Delete them. */
  spentHooks?: DeleteStep[];
  /** From a recheck: the data among the repairs that the plan does not list. Add it to the plan's volumes once it is retained. */
  newVolumes?: VolumeFate[];
  /** From a recheck: how many of the steps after this one it speaks for too, while it is recent and their objects are unchanged. */
  alsoCovers?: number;
  /** From a recheck: a removal has begun that stopping a wait would not halt. */
  isTooLateToStop?: boolean;
  /** From the recheck of a `prove-deleted` step: whether the component is deleted. */
  proof?: WaitOutcome;
  /** Everything that the answer rests on, read or not. Read what is new in it and ask again, until nothing is. */
  needs: ReadNeed[];
}

/** @public */
export interface PlanResult extends Verdict {
  plan: Plan;
  /** Equal for two plans that would destroy and run the same things. */
  fingerprint: string;
  /** All that it would remove, change or run, each in words that follow "It would". A plan with a key that another lacks does more. */
  stakes: Record<string, string>;
  /** Where it takes effect. */
  sites: Site[];
  /** What its steps, their undo and its checks ask of the credential. A blocked plan gives as much as it got to know. */
  access: PlanAccess[];
}
