import type { ActionAccess } from '../../access/ActionAccess';
import type { Action } from '../../model/Finding';
import type { Draft } from '../draft/Draft';
import type { Plan } from '../draft/Plan';
import type { PlanOptions } from '../draft/PlanRequest';

/**
 * What pages, permissions and the API need to know of an action.
 * @public
 */
export interface ActionDefinition {
  /** The attribute of its permission: `delete` for one that removes something. */
  effect: 'update' | 'delete';
  /** What it is asked for: one of an entity's objects, the whole entity, or retained data, which has no entity. */
  scope: 'object' | 'component' | 'data';
  /** The options that a request may give. */
  options?: readonly (keyof PlanOptions | 'unregister')[];
  /** It is refused until this action has succeeded. */
  follows?: Action;
  /** Set for the one action that is meant to. */
  destroysData?: boolean;
  wording: {
    /** On its button. */
    label: string;
    /** Stands before a name. */
    title: string;
    /** For one whose target may be left out. */
    titleForAll?: string;
  };
}

/**
 * How the steps of a plan ended, in their order.
 * @public
 */
export type StepResults = readonly { state: string; detail?: string }[];

/** All that there is to an action. Retention and the guard are applied to whatever effects `plan` notes. */
export interface PlannableAction extends ActionDefinition {
  /** After a change, run `./yarnw rbac`. */
  access: ActionAccess;
  /** Finds its targets, notes its effects and adds its steps. */
  plan(draft: Draft): void;
  /** By default, what its waits have verified, or else how many objects have gone. */
  describeSuccess?(plan: Plan, results: StepResults, subject: string): string[];
}

export function describeRemoval({ removes: { length } }: Plan): string {
  return (
    ['Nothing was left to remove.', 'One object has gone.'][length] ??
    `All ${length} objects have gone.`
  );
}
