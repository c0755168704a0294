import { type Action, actionDefinitions } from 'reconciliation-health-engine';
import { nameOfPart } from './componentParts';
import type { OperationState } from './operations';
import { ComponentPart } from './operations';

/**
 * Every action, in the order of their definitions.
 * @public
 */
export const allActions = Object.keys(actionDefinitions) as readonly Action[];

/**
 * True for the actions that have no target.
 * @public
 */
export function takesWholeEntity(action: Action): boolean {
  return actionDefinitions[action]?.scope === 'component';
}

/**
 * What pages and notifications call a plan or an operation. The name stands between backticks.
 * @public
 */
export function titleOf(subject: {
  action: Action;
  target?: { name: string };
  entityRef?: string;
  origin?: string;
  part?: ComponentPart;
}): string {
  const { action, target, entityRef } = subject;
  const name =
    takesWholeEntity(action) && entityRef
      ? entityRef.slice(entityRef.indexOf('/') + 1)
      : subject.origin ?? target?.name;
  const part = nameOfPart(subject.part);
  const { title, titleForAll = title } = actionDefinitions[action].wording;
  return name ? `${title} \`${name}\`${part && ` in ${part}`}` : titleForAll;
}

/**
 * What follows an operation's title in a sentence.
 * @public
 */
export const wordsOfState: Record<OperationState, string> = {
  running: 'is running',
  succeeded: 'succeeded',
  failed: 'failed',
  cancelled: 'was cancelled',
  unknown: 'has an unknown outcome',
  'awaiting-approval': 'awaits approval',
  rejected: 'was rejected',
  expired: 'was not approved in time',
  outdated: 'has to be asked for again',
};
