import type { Access } from 'reconciliation-health-engine';

/** A rule of RBAC, or of the answer to a SelfSubjectRulesReview. */
export interface ResourceRule {
  verbs?: readonly string[];
  apiGroups?: readonly string[];
  resources?: readonly string[];
  resourceNames?: readonly string[];
}

const has = (list: readonly string[] | undefined, wanted: string) =>
  Boolean(list?.includes('*') || list?.includes(wanted));

/** Matches as RBAC does. A wanted `*` is met only by a wildcard. */
export function allows(
  { verbs, apiGroups, resources, resourceNames }: ResourceRule,
  { verb, group, resource, name }: Access,
): boolean {
  const [, subresource] = resource.split('/');
  return (
    has(verbs, verb) &&
    has(apiGroups, group) &&
    (has(resources, resource) ||
      (subresource !== undefined && has(resources, `*/${subresource}`))) &&
    (!resourceNames?.length ||
      (name !== undefined && resourceNames.includes(name)))
  );
}
