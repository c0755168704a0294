import type { ClusterObject } from '../model/ClusterObject';
import { reachable } from '../model/util/collections';
import type { ClusterGraph } from './graph/ClusterGraph';
import { isGitOpsNamespace } from './graph/systemNamespaces';
import { verifiedOwnersOf } from './graph/verifiedOwnersOf';
import { isDisownedBy } from './isDisownedBy';
import { CustomResourceDefinition } from './kinds/core/CustomResourceDefinition';
import { Namespace } from './kinds/core/Namespace';
import { PersistentVolume } from './kinds/storage/PersistentVolume';
import { PersistentVolumeClaim } from './kinds/storage/PersistentVolumeClaim';
import { recordVouchingFor } from './provenObjectsOf';
import { retentionMarks, retentionOf } from './retentionOf';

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
 * A volume that has been used again in a namespace of other owners holds their data. Version 1 left no mark of a
 * reservation, so one for such a namespace is taken to be theirs too.
 */
function hasChangedHands(graph: ClusterGraph, object: ClusterObject): boolean {
  const { origin, reservedFor, owners, wasReused } = retentionOf(object) ?? {};
  const isUnmarked =
    reservedFor?.namespace !== origin?.namespace &&
    object.annotations[retentionMarks.reservedFor] === undefined;
  const holder = wasReused ? origin : isUnmarked && reservedFor;
  if (!holder) return false;
  const theirs = parseOwners(
    graph.get(Namespace, undefined, holder.namespace)?.annotations[
      OWNERS_ANNOTATION
    ],
  );
  if (theirs)
    return !theirs.some(owner => parseOwners(owners)?.includes(owner));
  // With no namespace to ask, only a claim that its owners chose is known to have been theirs.
  return (
    Boolean(wasReused) &&
    object.annotations[retentionMarks.reattachedTo] !==
      `${holder.namespace}/${holder.name}`
  );
}

/** Each cluster consents for itself. Only an object with no namespace to ask looks to its manager on a hub. */
function lineageOf(
  graph: ClusterGraph,
  object: ClusterObject,
): ClusterObject[] {
  return [
    ...reachable([object], one =>
      [
        ...verifiedOwnersOf(graph, one),
        ...recordVouchingFor(graph, one),
      ].filter(
        owner =>
          !Namespace.is(owner) &&
          !isDisownedBy(graph, owner, one) &&
          (owner.cluster === one.cluster ||
            (!one.namespace && !PersistentVolume.is(one))),
      ),
    ),
  ];
}

/**
 * Whom the cluster names as an object's owners. The nearest annotation decides: its own, a verified owner's, then its
 * namespace's. A cluster-scoped object has the namespace of its nearest owner that has one. Retained data has its recorded owners.
 * @public
 */
export function consentingOwners(
  anyGraph: ClusterGraph,
  object: ClusterObject,
): string[] {
  const graph = anyGraph.of(object);
  // Once its claim has gone, retained data may still name a release, and anyone can make one of that name.
  const isInUse = verifiedOwnersOf(graph, object).some(
    PersistentVolumeClaim.is,
  );
  const retention =
    isInUse || hasChangedHands(graph, object) ? undefined : retentionOf(object);
  const inherits =
    !retention && !Namespace.is(object) && !CustomResourceDefinition.is(object);
  const lineage = inherits ? lineageOf(graph, object) : [object];
  const housed = lineage.find(one => one.namespace);
  const home =
    housed?.cluster !== object.cluster ||
    isGitOpsNamespace(graph, housed?.namespace)
      ? undefined
      : graph.get(Namespace, undefined, housed?.namespace);
  const nearest = [...lineage, home].find(
    one => one?.annotations[OWNERS_ANNOTATION] !== undefined,
  );
  return (
    parseOwners(nearest?.annotations[OWNERS_ANNOTATION] ?? retention?.owners) ??
    []
  );
}
