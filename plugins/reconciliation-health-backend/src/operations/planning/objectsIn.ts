import {
  type ClusterObject,
  type Ref,
  refKey,
  type Snapshot,
} from 'reconciliation-health-engine';

/** The object as a plan's refs name it: with its cluster, unless that is the plan's own. */
export function inCluster(
  object: ClusterObject,
  cluster: string | undefined,
): ClusterObject {
  return cluster
    ? { ...object, cluster, key: refKey({ ...object, cluster }) }
    : object;
}

/** Of all its clusters. */
export function objectsIn({ objects, others = [] }: Snapshot): ClusterObject[] {
  return [
    ...objects,
    ...others.flatMap(other =>
      other.objects.map(object => inCluster(object, other.identity.name)),
    ),
  ];
}

/** The one with the ref's UID, in the ref's cluster. */
export function objectIn(
  snapshot: Snapshot,
  ref: Ref,
): ClusterObject | undefined {
  return objectsIn(snapshot).find(
    ({ uid, cluster }) => uid === ref.uid && cluster === ref.cluster,
  );
}
