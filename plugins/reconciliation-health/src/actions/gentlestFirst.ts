import {
  type Action,
  actionDefinitions,
  allActions,
} from 'backstage-plugin-reconciliation-health-common';

/** What removes nothing comes first. An action that this version does not know is left out. */
export function gentlestFirst<T extends { action: Action }>(offers: T[]): T[] {
  const rank = ({ action }: T) =>
    Number(actionDefinitions[action].effect === 'delete') * allActions.length +
    allActions.indexOf(action);
  return offers
    .filter(({ action }) => allActions.includes(action))
    .sort((a, b) => rank(a) - rank(b));
}
