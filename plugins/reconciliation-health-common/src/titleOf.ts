import type { Action } from 'reconciliation-health-engine';

/** Each stands before a name. */
const titles: Record<Action, string> = {
  'rerun-job': 'Rerun Job',
  'purge-job': 'Purge Job',
  'release-claim': 'Release claim',
  'retry-release': 'Retry release',
  'uninstall-release': 'Uninstall and reinstall',
  'reattach-data': 'Reattach',
  decommission: 'Decommission',
  finalize: 'Finalize',
  'purge-data': 'Destroy the data of',
};

/**
 * True for the actions that have no target.
 * @public
 */
export function takesWholeEntity(action: Action): boolean {
  return action === 'decommission' || action === 'finalize';
}

/**
 * What pages and notifications call a plan or an operation. The name stands between backticks.
 * @public
 */
export function titleOf(subject: {
  action: Action;
  target?: { name: string };
  entityRef?: string;
}): string {
  const { action, target, entityRef } = subject;
  const name =
    takesWholeEntity(action) && entityRef
      ? entityRef.slice(entityRef.indexOf('/') + 1)
      : target?.name;
  if (name) return `${titles[action]} \`${name}\``;
  return action === 'purge-job' ? 'Purge all finished Jobs' : titles[action];
}
