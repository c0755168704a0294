import { descriptionOf } from '../cluster/operators/describedKinds';
import type { Access, AccessNeed, AccessVerb } from '../model/Access';
import type { GroupKind } from '../model/Ref';
import { code } from '../model/util/wording';

/** Without a value, the grant of whatever declares it has it. */
export type Need = Omit<AccessNeed, 'value'> & { value?: string };

export interface ScopedKind extends GroupKind {
  namespaced: boolean;
}

/** A kind's name in RBAC, by the rule that Kubernetes' own kinds follow. */
export function resourceOf(groupKind: GroupKind): string {
  const singular = groupKind.kind.toLowerCase();
  if (singular === 'endpoints') return singular;
  return (
    descriptionOf(groupKind)?.plural ??
    `${singular.replace(/s$/, 'se').replace(/(?<![aeiou])y$/, 'ie')}s`
  );
}

/** Each of the verbs on each of the kinds. */
export function need(
  verbs: AccessVerb | readonly AccessVerb[],
  kinds: readonly ScopedKind[],
  { subresource, ...how }: Partial<Need> & { subresource?: string } = {},
): Need[] {
  return kinds.flatMap(({ group, kind, namespaced }) =>
    [verbs].flat().map(verb => ({
      verb,
      group,
      resource: [resourceOf({ group, kind }), subresource ?? []]
        .flat()
        .join('/'),
      kind,
      scope: namespaced ? 'namespace' : 'cluster',
      optional: false,
      ...how,
    })),
  );
}

/** The same, for what only some plans need. */
export const mayNeed: typeof need = (verbs, kinds, how) =>
  need(verbs, kinds, { ...how, optional: true });

/**
 * What to ask of a cluster, for an account that works in these namespaces. Without any, it works in all.
 * @public
 */
export function accessIn<T extends AccessNeed>(
  needs: readonly T[],
  namespaces: readonly string[] = [],
): (T & Access)[] {
  if (namespaces.length === 0) return [...needs];
  return needs.flatMap(one =>
    one.scope === 'namespace'
      ? namespaces.map(namespace => ({ ...one, namespace }))
      : [one.scope === 'unlimited' ? { ...one, optional: true } : one],
  );
}

/** As `kubectl auth can-i` takes it. */
export function nameOfResource({ group, resource }: Access): string {
  if (resource === '*')
    return group === '*' ? 'every kind' : `every kind of ${code(group)}`;
  return code(group ? `${resource}.${group}` : resource);
}

export function placeOf({ namespace }: Access): string {
  return namespace ? `in namespace ${code(namespace)}` : 'across the cluster';
}

/**
 * The verb, the resource and the namespace, with names between backticks.
 * @public
 */
export function describeAccess(access: Access): string {
  return `${code(access.verb)} on ${nameOfResource(access)} ${placeOf(access)}`;
}
