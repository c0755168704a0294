import type { ClusterObject, OwnerReference } from '../../model/ClusterObject';
import { kindKey } from '../../model/Ref';
import type { Snapshot } from '../../model/Snapshot';
import { groupBy } from '../../model/util/collections';
import { inSteps } from '../../model/util/inSteps';
import { Application } from '../kinds/argo/Application';
import { HelmRelease } from '../kinds/flux/HelmRelease';
import { releaseIdentityOf } from '../kinds/flux/releaseIdentityOf';
import { knownKind } from '../kinds/knownKinds';
import { Deployment } from '../kinds/workloads/Deployment';
import { Job } from '../kinds/workloads/Job';
import { Pod } from '../kinds/workloads/Pod';
import { ReplicaSet } from '../kinds/workloads/ReplicaSet';
import { ClusterGraph } from './ClusterGraph';
import { deploysLocally, inventoryOf, isGitOpsRoot } from './inventoryOf';
import { usualGitOpsNamespaces } from './systemNamespaces';
import { argoManagerOf, fluxManagersOf, helmReleaseKeyOf } from './tracking';

export function findOwner(
  graph: ClusterGraph,
  child: ClusterObject,
  owner: OwnerReference,
) {
  return (
    graph.find({ ...owner, namespace: child.namespace }) ?? graph.find(owner)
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

function managerLinker(graph: ClusterGraph): (object: ClusterObject) => void {
  const applications = groupBy(
    graph.list(Application).filter(deploysLocally),
    ({ name }) => name,
  );
  const releases = groupBy(
    graph.list(HelmRelease).filter(deploysLocally),
    release => {
      const { namespace, name } = releaseIdentityOf(release);
      return `${namespace}/${name}`;
    },
  );
  return object => {
    for (const ref of inventoryOf(object))
      graph.link(object, 'manages', graph.find(ref));
    for (const ref of fluxManagersOf(object)) {
      const manager = graph.find(ref);
      if (manager && isGitOpsRoot(manager) && deploysLocally(manager))
        graph.link(manager, 'manages', object);
    }
    // A Deployment copies its annotations to its ReplicaSets, which Helm has never seen.
    const releaseKey = object.owners.length === 0 && helmReleaseKeyOf(object);
    if (releaseKey)
      graph.link(releases.get(releaseKey)?.[0], 'manages', object);

    const tracked = argoManagerOf(object);
    const candidates = (tracked && applications.get(tracked.name)) ?? [];
    const matching = candidates.filter(
      ({ namespace }) => namespace === (tracked?.namespace ?? namespace),
    );
    if (matching.length === 1) graph.link(matching[0], 'manages', object);
  };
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
  yield* graph.fill();
  const linkManagers = managerLinker(graph);
  yield* inSteps(graph.objects, object => {
    linkOwners(graph, object);
    linkManagers(object);
    linkEdges(graph, object);
  });
  return graph;
}
