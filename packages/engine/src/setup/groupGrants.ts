import type { ActionGrant } from './Setup';

const titles: Record<ActionGrant['allowed'], string> = {
  everywhere: 'Allowed everywhere',
  'in-namespaces': 'Allowed in some namespaces',
  nowhere: 'Not allowed',
  'not-applicable': 'Nothing to act on here',
};

/**
 * The actions under a title for where they are allowed, the widest first. No group is empty.
 *
 * @public
 */
export function groupGrants(
  grants: ActionGrant[],
): { title: string; actions: ActionGrant['action'][] }[] {
  return Object.entries(titles)
    .map(([where, title]) => ({
      title,
      actions: grants
        .filter(({ allowed }) => allowed === where)
        .map(({ action }) => action),
    }))
    .filter(({ actions }) => actions.length > 0);
}
