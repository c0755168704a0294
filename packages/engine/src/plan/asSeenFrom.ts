import { type Ref, toRef } from '../model/Ref';
import type { Plan } from './draft/Plan';
import { namespacesOf, recordNamespaces } from './draft/recordedNamespaces';

/**
 * A ref of cluster `from`, as cluster `to` would write it.
 * @public
 */
export function rebaseRef(
  ref: Ref,
  { from, to }: { from: string; to: string },
): Ref {
  const cluster = ref.cluster ?? from;
  return toRef({ ...ref, cluster: cluster === to ? undefined : cluster });
}

/**
 * The record of a decommission that was asked for in cluster `from`, for a plan in cluster `to`.
 * @public
 */
export function asSeenFrom(
  { removes, component }: Pick<Plan, 'removes' | 'component'>,
  clusters: { from: string; to: string },
): Pick<Plan, 'removes' | 'component'> {
  const rebase = (ref: Ref) => rebaseRef(ref, clusters);
  return {
    removes: removes.map(rebase),
    component: component && {
      roots: component.roots.map(rebase),
      spares: component.spares.map(({ ref, why }) => ({
        ref: rebase(ref),
        why,
      })),
      projects: component.projects.map(rebase),
      ...recordNamespaces(namespacesOf(component).map(rebase)),
    },
  };
}
