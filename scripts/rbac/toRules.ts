import type { AccessNeed } from 'reconciliation-health-engine';
import {
  groupBy,
  unique,
} from '../../packages/engine/src/model/util/collections';

export interface Rule {
  apiGroups: string[];
  resources: string[];
  verbs: string[];
}

type Permission = Pick<AccessNeed, 'verb' | 'group' | 'resource'>;

const verbOrder = ['get', 'list', 'watch', 'create', 'patch', 'delete'];

function isImpliedBy(wider: Permission, one: Permission): boolean {
  return (
    wider.resource === '*' &&
    one.resource !== '*' &&
    wider.verb === one.verb &&
    ['*', one.group].includes(wider.group)
  );
}

/** One rule for the resources of a group that have the same verbs. */
export function toRules(needs: readonly Permission[]): Rule[] {
  const kept = needs.filter(one => !needs.some(any => isImpliedBy(any, one)));
  const byResource = [
    ...groupBy(kept, ({ group, resource }) => `${group} ${resource}`),
  ]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([, same]) => ({
      ...same[0],
      verbs: verbOrder.filter(verb => same.some(one => one.verb === verb)),
    }));
  return [
    ...groupBy(byResource, ({ group, verbs }) => `${group} ${verbs}`).values(),
  ].map(alike => ({
    apiGroups: [alike[0].group],
    resources: unique(alike.map(({ resource }) => resource)),
    verbs: alike[0].verbs,
  }));
}

/** For a role that is bound where the account works. A binding in a namespace leaves its cluster-scoped kinds without effect. */
export const localRules = (needs: readonly AccessNeed[]) =>
  toRules(needs.filter(({ scope }) => scope !== 'cluster'));

/** For a role that is always bound cluster-wide. */
export const clusterRules = (needs: readonly AccessNeed[]) =>
  toRules(needs.filter(({ scope }) => scope === 'cluster'));
