import type { ClusterObject, OwnerReference } from '../../model/ClusterObject';
import { kindKey } from '../../model/Ref';
import { Relation } from '../../model/Relation';
import { knownKind } from '../kinds/knownKinds';
import { Deployment } from '../kinds/workloads/Deployment';
import { Job } from '../kinds/workloads/Job';
import { Pod } from '../kinds/workloads/Pod';
import { ReplicaSet } from '../kinds/workloads/ReplicaSet';
import { ClusterGraph } from './ClusterGraph';
import { GraphEdge } from './Edges';
import { inventoryOf } from './inventoryOf';
import { managersOf } from './managersOf';

function findOwner(
  graph: ClusterGraph,
  child: ClusterObject,
  owner: OwnerReference,
) {
  const cluster = graph.of(child);
  return (
    cluster.find({ ...owner, namespace: child.namespace }) ??
    cluster.find(owner)
  );
}

/** A dump often leaves out ReplicaSets. Their name is that of their Deployment, and a hash. */
function deploymentBehind(
  graph: ClusterGraph,
  { namespace }: ClusterObject,
  owner: OwnerReference,
) {
  return kindKey(owner) === kindKey(ReplicaSet) &&
    (graph.isFromFile || !graph.wasRead(ReplicaSet, namespace))
    ? graph.get(Deployment, namespace, owner.name.replace(/-[^-]+$/, ''))
    : undefined;
}

function ownersOf(
  graph: ClusterGraph,
  object: ClusterObject,
): (ClusterObject | undefined)[] {
  // A file written by hand has no UIDs, and then often no owner references either.
  if (Pod.is(object) && !object.uid && object.owners.length === 0) {
    const jobName =
      object.labels['batch.kubernetes.io/job-name'] ??
      object.labels['job-name'];
    return [graph.get(Job, object.namespace, jobName)];
  }
  return object.owners.map(
    owner =>
      findOwner(graph, object, owner) ?? deploymentBehind(graph, object, owner),
  );
}

/** The edges that an object declares, given the graph of its cluster. Every root must have its destination by then. */
export function edgesOf(
  graph: ClusterGraph,
  object: ClusterObject,
): GraphEdge[] {
  const edges: GraphEdge[] = [];
  const link = (
    from: ClusterObject | undefined,
    relation: Relation,
    to: ClusterObject | undefined,
  ) => {
    if (from && to && (from !== to || relation === 'dependsOn'))
      edges.push({ from, relation, to, by: object });
  };
  for (const owner of ownersOf(graph, object)) link(owner, 'owns', object);
  for (const ref of inventoryOf(graph, object))
    link(object, 'manages', graph.find(ref));
  for (const manager of managersOf(graph, object))
    link(manager, 'manages', object);
  for (const { relation, from, to } of knownKind(object)?.edges?.(
    object,
    graph,
  ) ?? []) {
    if (to) link(object, relation, graph.find(to));
    if (from) link(graph.find(from), relation, object);
  }
  return edges;
}
