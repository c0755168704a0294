import type { Action } from 'backstage-plugin-reconciliation-health-common';

/** In the order in which they are offered: the gentler action first. */
export const actionWording: Record<Action, { label: string; removes?: true }> =
  {
    'rerun-job': { label: 'Run again' },
    'purge-job': { label: 'Purge', removes: true },
    'release-claim': { label: 'Release claim', removes: true },
    'retry-release': { label: 'Retry' },
    'uninstall-release': { label: 'Uninstall and reinstall', removes: true },
    'reattach-data': { label: 'Reattach data' },
    decommission: { label: 'Decommission', removes: true },
    finalize: { label: 'Finalize', removes: true },
    'purge-data': { label: 'Destroy data', removes: true },
  };

export function gentlestFirst<T extends { action: Action }>(offers: T[]): T[] {
  const order = Object.keys(actionWording);
  return offers
    .filter(({ action }) => order.includes(action))
    .sort((a, b) => order.indexOf(a.action) - order.indexOf(b.action));
}
