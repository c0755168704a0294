import type { ClusterObject, OwnerReference } from '../../model/ClusterObject';
import { kindKey } from '../../model/Ref';
import type { Snapshot } from '../../model/Snapshot';
import { groupBy } from '../../model/util/collections';
import { inSteps } from '../../model/util/inSteps';
import { knownKind } from '../kinds/knownKinds';
import { Deployment } from '../kinds/workloads/Deployment';
import { Job } from '../kinds/workloads/Job';
import { Pod } from '../kinds/workloads/Pod';
import { ReplicaSet } from '../kinds/workloads/ReplicaSet';
import { ClusterGraph } from './ClusterGraph';
import { gitOpsKinds } from './destinations';
import { findDestination } from './findDestination';
import { managerLinker } from './managerLinker';
import { usualGitOpsNamespaces } from './systemNamespaces';

export function findOwner(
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

function linkOwners(graph: ClusterGraph, object: ClusterObject): void {
  for (const owner of object.owners)
    graph.link(
      findOwner(graph, object, owner) ?? deploymentBehind(graph, object, owner),
      'owns',
      object,
    );
  // A file written by hand has no UIDs, and then often no owner references either.
  if (Pod.is(object) && !object.uid && object.owners.length === 0) {
    const jobName =
      object.labels['batch.kubernetes.io/job-name'] ??
      object.labels['job-name'];
    graph.link(graph.get(Job, object.namespace, jobName), 'owns', object);
  }
}

function linkEdges(graph: ClusterGraph, object: ClusterObject): void {
  const edges = knownKind(object)?.edges?.(object, graph) ?? [];
  for (const { relation, from, to } of edges) {
    if (to) graph.link(object, relation, graph.find(to));
    if (from) graph.link(graph.find(from), relation, object);
  }
}

/** Yields often, so that a server can give way to other work. */
export function* buildGraph(
  snapshot: Snapshot,
  gitOpsNamespaces = usualGitOpsNamespaces,
): Generator<void, ClusterGraph> {
  const graph = new ClusterGraph(snapshot, gitOpsNamespaces);
  const clusters = [
    graph,
    ...(snapshot.others ?? []).map(
      other => new ClusterGraph(other, gitOpsNamespaces, graph),
    ),
  ];
  for (const cluster of clusters) yield* cluster.fill();
  const roots = clusters.flatMap(cluster =>
    gitOpsKinds.flatMap(kind => cluster.list(kind)),
  );
  yield* inSteps(roots, root =>
    graph.of(root).setDestination(root, findDestination(graph.of(root), root)),
  );
  const rootsByDestination = groupBy(roots, root => graph.destinationOf(root));
  for (const cluster of clusters) {
    const linkManagers = managerLinker(
      cluster,
      rootsByDestination.get(cluster) ?? [],
    );
    yield* inSteps(cluster.objects, object => {
      linkOwners(cluster, object);
      linkManagers(object);
      linkEdges(cluster, object);
    });
  }
  return graph;
}
