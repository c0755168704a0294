import type { ClusterObject } from '../model/ClusterObject';
import { reachable } from '../model/util/collections';
import type { ClusterGraph } from './graph/ClusterGraph';
import { isGitOpsNamespace } from './graph/systemNamespaces';
import { verifiedOwnersOf } from './graph/verifiedOwnersOf';
import { CustomResourceDefinition } from './kinds/core/CustomResourceDefinition';
import { Namespace } from './kinds/core/Namespace';
import { PersistentVolumeClaim } from './kinds/storage/PersistentVolumeClaim';
import { retentionOf } from './retentionOf';

export const OWNERS_ANNOTATION = 'reconciliation-health/owners';

/** `team-a` is short for `group:default/team-a`, as in an entity's `spec.owner`. */
function fullOwnerRef(text: string): string {
  const [, kind = 'group', namespace = 'default', name] =
    /^(?:([^:/]+):)?(?:([^:/]+)\/)?(.*)$/s.exec(text) ?? [];
  return `${kind}:${namespace}/${name}`.toLowerCase();
}

function parseOwners(text: string | undefined): string[] | undefined {
  return text
    ?.split(',')
    .map(one => one.trim())
    .filter(Boolean)
    .map(fullOwnerRef);
}

/**
 * Whom the cluster names as an object's owners. The nearest annotation decides: its own, a verified owner's, then its
 * namespace's. A cluster-scoped object has the namespace of its nearest owner that has one. Retained data has its recorded owners.
 * @public
 */
export function consentingOwners(
  graph: ClusterGraph,
  object: ClusterObject,
): string[] {
  // Once its claim has gone, retained data may still name a release, and anyone can make one of that name.
  const isRetained =
    retentionOf(object) &&
    !verifiedOwnersOf(graph, object).some(PersistentVolumeClaim.is);
  const inherits =
    !isRetained &&
    !Namespace.is(object) &&
    !CustomResourceDefinition.is(object);
  const lineage = [
    ...reachable([object], one =>
      inherits
        ? verifiedOwnersOf(graph, one).filter(owner => !Namespace.is(owner))
        : [],
    ),
  ];
  const namespace = lineage.find(one => one.namespace)?.namespace;
  const home = isGitOpsNamespace(graph, namespace)
    ? undefined
    : graph.get(Namespace, undefined, namespace);
  const nearest = [...lineage, home].find(
    one => one?.annotations[OWNERS_ANNOTATION] !== undefined,
  );
  return (
    parseOwners(
      nearest?.annotations[OWNERS_ANNOTATION] ?? retentionOf(object)?.owners,
    ) ?? []
  );
}
