import type { MemoryCluster } from '../MemoryCluster';
import { isTerminating, keyOf, manifest } from '../objects';

const FINALIZER = 'lab.reconciliation-health.dev/cleanup';
const CLEANUP_SECONDS = 1;

function destroy(cluster: MemoryCluster, store) {
  if (!cluster.destroyed.includes(keyOf(store)))
    cluster.destroyed.push(keyOf(store));
  cluster.delete(store);
}

function bindStore(cluster: MemoryCluster, box) {
  const { namespace, name, uid } = box.metadata;
  const store =
    cluster
      .list('DataStore')
      .find(
        ({ spec }) =>
          spec.reservedFor?.namespace === namespace &&
          spec.reservedFor.name === name,
      ) ?? cluster.create(manifest('DataStore', `store-${name}-${uid}`));
  cluster.update(store, {
    spec: { boxUid: uid, reservedFor: undefined },
    status: { phase: 'Bound', sizeBytes: 12 },
  });
  cluster.update(box, {
    status: { phase: 'Active', store: store.metadata.name },
  });
}

function releaseStore(cluster: MemoryCluster, box) {
  const store = cluster.get(`DataStore/${box.status.store}`);
  if (box.spec.retain) {
    cluster.update(store, { status: { phase: 'Unbound' } });
  } else {
    cluster.freedUnretained.push(keyOf(store));
    destroy(cluster, store);
  }
  cluster.update(box, { status: { phase: 'Deleted' } });
}

/** The cooperative kind that the example app's config describes. */
export function reconcileDataBoxes(cluster: MemoryCluster) {
  for (const box of cluster.list('DataBox')) {
    if (!box.status) bindStore(cluster, box);
    const isLeaving = box.spec.deleting || isTerminating(box);
    if (
      isLeaving &&
      box.status.phase === 'Active' &&
      cluster.hasWaited(box, 'cleanup', CLEANUP_SECONDS)
    )
      releaseStore(cluster, box);
    cluster.setFinalizer(
      box,
      FINALIZER,
      !isTerminating(box) || box.status.phase === 'Active',
    );
  }
  for (const store of cluster.list('DataStore'))
    if (store.spec.purge && cluster.hasWaited(store, 'purge', CLEANUP_SECONDS))
      destroy(cluster, store);
}

/** A kind of which the config says nothing. Once deleted, it removes what it owns, one object after the other. */
export function reconcileDatabases(cluster: MemoryCluster) {
  for (const database of cluster.list('Database')) {
    const [next] = cluster.dependentsOf(database);
    if (isTerminating(database) && next) cluster.delete(next);
    cluster.setFinalizer(
      database,
      FINALIZER,
      !isTerminating(database) || next !== undefined,
    );
  }
}
