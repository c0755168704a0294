import { Namespace } from '../kinds/cluster';
import type { ClusterObject } from '../model/ClusterObject';
import type { ClusterGraph } from './ClusterGraph';

export const OWNERS_ANNOTATION = 'reconciliation-health/owners';

/** `team-a` is short for `group:default/team-a`, as in an entity's `spec.owner`. */
function fullOwnerRef(text: string): string {
  const [, kind = 'group', namespace = 'default', name] =
    /^(?:([^:/]+):)?(?:([^:/]+)\/)?(.*)$/s.exec(text) ?? [];
  return `${kind}:${namespace}/${name}`.toLowerCase();
}

function annotatedOwners(
  object: ClusterObject | undefined,
): string[] | undefined {
  return object?.annotations[OWNERS_ANNOTATION]?.split(',')
    .map(text => text.trim())
    .filter(Boolean)
    .map(fullOwnerRef);
}

/** Whom the cluster names as an object's owners: by its own annotation, else its nearest owner's, else its namespace's. */
export function consentingOwners(
  graph: ClusterGraph,
  object: ClusterObject,
): string[] {
  const claims = graph.sourcesOf(object, 'binds');
  for (const holder of [object, ...claims, ...graph.ownersOf(object)]) {
    const owners = annotatedOwners(holder);
    if (owners) return owners;
  }
  return (
    annotatedOwners(
      graph.get(Namespace, undefined, (claims[0] ?? object).namespace),
    ) ?? []
  );
}
