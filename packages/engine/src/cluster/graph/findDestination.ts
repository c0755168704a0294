import type { ClusterObject } from '../../model/ClusterObject';
import { Application } from '../kinds/argo/Application';
import type { ClusterGraph, Destination } from './ClusterGraph';
import { destinationNameOf, matchDestination } from './destinations';
import { namesListedBy } from './inventoryOf';
import { namesManager } from './tracking';

/** Whether that cluster holds an object which the root lists, and which names the root. */
export function showsMarksOf(
  cluster: ClusterGraph,
  root: ClusterObject,
): boolean {
  if (cluster.isEmpty) return false;
  return namesListedBy(root).some(ref => {
    const object = cluster.find(ref);
    return object && namesManager(cluster, object, root);
  });
}

function namedDestination(
  own: ClusterGraph,
  root: ClusterObject,
): Destination | undefined {
  if (destinationNameOf(root) === undefined)
    return { graph: own, by: 'config' };
  const { clusters } = own;
  const match = matchDestination(
    root,
    clusters.flatMap(({ identity }) => identity ?? []),
  );
  const named = clusters.find(
    ({ identity }) => match && identity?.name === match.name,
  );
  return match && named && { graph: named, by: match.by };
}

/** Marks do not say which cluster their manager is in, so one of the same name that deploys there accounts for them. */
function hasNamesakeFor(cluster: ClusterGraph, root: ClusterObject): boolean {
  const { group, kind, namespace, name } = root;
  return cluster.clusters.some(home => {
    const namesake = home.find({ group, kind, namespace, name });
    return namesake && namedDestination(home, namesake)?.graph === cluster;
  });
}

/** The cluster in view that a GitOps object deploys to. Where no name matches, it is the only one that shows its marks. */
export function findDestination(
  own: ClusterGraph,
  root: ClusterObject,
): Destination | undefined {
  const named = namedDestination(own, root);
  if (named) return named;
  // Argo CD can give its own cluster another name. A kubeconfig or a URL is hardly ever its own.
  const mayBeOwn = Application.is(root) && !root.spec.destination?.server;
  const marked = own.clusters.filter(
    cluster =>
      (mayBeOwn || cluster !== own) &&
      showsMarksOf(cluster, root) &&
      !hasNamesakeFor(cluster, root),
  );
  return marked.length === 1 ? { graph: marked[0], by: 'marks' } : undefined;
}
