import type { Action } from 'backstage-plugin-reconciliation-health-common';
import type { ActionRequest } from './ActionRequest';

interface Wording {
  label: string;
  /** Stands before the target's name. */
  title: string;
  /** The title of a request without a target. */
  untargeted?: string;
  removes?: boolean;
}

/** In the order in which they are offered: the gentler action first. */
export const actionWording: Record<Action, Wording> = {
  'rerun-job': { label: 'Run again', title: 'Rerun Job' },
  'purge-job': {
    label: 'Purge',
    title: 'Purge Job',
    untargeted: 'Purge all finished Jobs',
    removes: true,
  },
  'release-claim': {
    label: 'Release claim',
    title: 'Release claim',
    removes: true,
  },
  'retry-release': { label: 'Retry', title: 'Retry release' },
  'uninstall-release': {
    label: 'Uninstall and reinstall',
    title: 'Uninstall and reinstall',
    removes: true,
  },
  'reattach-data': { label: 'Reattach data', title: 'Reattach' },
  decommission: { label: 'Decommission', title: 'Decommission', removes: true },
  finalize: { label: 'Finalize', title: 'Finalize', removes: true },
  'purge-data': {
    label: 'Destroy data',
    title: 'Destroy the data of',
    removes: true,
  },
};

export function takesWholeEntity(action: Action): boolean {
  return action === 'decommission' || action === 'finalize';
}

/** The target's name stands between backticks. */
export function titleOf({
  action,
  target,
  entityRef,
}: Omit<ActionRequest, 'cluster'>): string {
  const { title, untargeted, label } = actionWording[action];
  const name =
    takesWholeEntity(action) && entityRef
      ? entityRef.slice(entityRef.indexOf('/') + 1)
      : target?.name;
  return name ? `${title} \`${name}\`` : untargeted ?? label;
}

export function gentlestFirst<T extends { action: Action }>(offers: T[]): T[] {
  const order = Object.keys(actionWording);
  return offers
    .filter(({ action }) => order.includes(action))
    .sort((a, b) => order.indexOf(a.action) - order.indexOf(b.action));
}
