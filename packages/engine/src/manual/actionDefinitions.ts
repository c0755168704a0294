import type { Action } from '../model/Finding';
import type { ActionDefinition } from '../plan/actions/ActionDefinition';
import generated from './actionDefinitions.generated.json';

// Written from the actions by `./yarnw action-definitions`, so that a browser loads this without the planner.

/**
 * Each action's permission, scope, options and wording.
 * @public
 */
export const actionDefinitions = generated as Readonly<
  Record<Action, ActionDefinition>
>;
