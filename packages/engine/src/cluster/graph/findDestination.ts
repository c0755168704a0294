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
  if (cluster.objects.length === 0) return false;
  return namesListedBy(root).some(ref => {
    const object = cluster.find(ref);
    return object && namesManager(cluster, object, root);
  });
}

/** The cluster in view that a GitOps object deploys to. Where no name matches, it is the only one that shows its marks. */
export function findDestination(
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
  if (match && named) return { graph: named, by: match.by };
  // Argo CD can give its own cluster another name. A kubeconfig or a URL is hardly ever its own.
  const mayBeOwn = Application.is(root) && !root.spec.destination?.server;
  const marked = clusters.filter(
    cluster => (mayBeOwn || cluster !== own) && showsMarksOf(cluster, root),
  );
  return marked.length === 1 ? { graph: marked[0], by: 'marks' } : undefined;
}
