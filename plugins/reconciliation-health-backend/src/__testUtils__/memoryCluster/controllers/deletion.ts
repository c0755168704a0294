import type { MemoryCluster } from '../MemoryCluster';
import { isTerminating } from '../objects';

const waitsForDependents = object =>
  object.metadata.finalizers?.includes('foregroundDeletion');

export function collectGarbage(cluster: MemoryCluster) {
  for (const object of cluster.list()) {
    const { namespace, ownerReferences = [] } = object.metadata;
    const owners = ownerReferences.map(owner =>
      cluster.find({ ...owner, namespace }),
    );
    if (
      owners.length > 0 &&
      owners.every(owner => !owner || waitsForDependents(owner))
    )
      cluster.delete(object);
    if (waitsForDependents(object) && cluster.dependentsOf(object).length === 0)
      cluster.setFinalizer(object, 'foregroundDeletion', false);
  }
}

export function emptyNamespaces(cluster: MemoryCluster) {
  for (const namespace of cluster.list('Namespace').filter(isTerminating))
    for (const object of cluster.list(undefined, namespace.metadata.name))
      cluster.delete(object);
}
