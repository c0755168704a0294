import { kindNamed } from '../kinds';
import type { MemoryCluster } from '../MemoryCluster';
import {
  annotationOf,
  condition,
  fluxLabelsOf,
  isTerminating,
  keyOf,
  labelled,
} from '../objects';

const FINALIZER = 'finalizers.fluxcd.io';
export const INTERVAL_SECONDS = 600;

const entryOf = ({ kind, metadata }) => ({
  id: [
    metadata.namespace ?? '',
    metadata.name,
    kindNamed[kind].group,
    kind,
  ].join('_'),
  v: kindNamed[kind].apiVersion.split('/').pop(),
});

/** Deletes what it lists and no longer wants, if that still carries its labels and has not opted out. */
function prune(cluster: MemoryCluster, kustomization, wanted: any[]) {
  if (!kustomization.spec.prune) return;
  for (const { id } of kustomization.status?.inventory?.entries ?? []) {
    const [namespace, name, , kind] = id.split('_');
    const live = cluster.get(keyOf({ kind, namespace, name }));
    if (
      live &&
      !wanted.map(keyOf).includes(keyOf(live)) &&
      Object.entries(fluxLabelsOf(kustomization)).every(
        ([label, value]) => live.metadata.labels?.[label] === value,
      ) &&
      annotationOf(live, 'kustomize.toolkit.fluxcd.io/prune') !== 'disabled'
    )
      cluster.delete(live);
  }
}

export function reconcileKustomizations(cluster: MemoryCluster) {
  for (const kustomization of cluster.list('Kustomization')) {
    const { metadata, spec, status } = kustomization;
    if (isTerminating(kustomization) && !spec.suspend)
      prune(cluster, kustomization, []);
    cluster.setFinalizer(
      kustomization,
      FINALIZER,
      !isTerminating(kustomization),
    );
    if (isTerminating(kustomization) || spec.suspend) continue;

    const request = annotationOf(
      kustomization,
      'reconcile.fluxcd.io/requestedAt',
    );
    const isAsked = request !== status?.lastHandledReconcileAt;
    const { unfetched } = cluster.git[spec.path];
    if (isAsked && unfetched) cluster.commit(spec.path, unfetched);
    const { revision, manifests } = cluster.git[spec.path];
    const isDue = cluster.hasWaited(
      kustomization,
      'interval',
      INTERVAL_SECONDS,
    );
    if (
      !isAsked &&
      !isDue &&
      status?.lastAppliedRevision === `main@${revision}`
    )
      continue;

    for (const source of manifests)
      cluster.apply(source, labelled(fluxLabelsOf(kustomization)));
    prune(cluster, kustomization, manifests);
    cluster.update(kustomization, {
      status: {
        observedGeneration: metadata.generation,
        lastAppliedRevision: `main@${revision}`,
        lastAttemptedRevision: `main@${revision}`,
        lastHandledReconcileAt: request,
        inventory: { entries: manifests.map(entryOf) },
        conditions: [condition('Ready', 'True', 'ReconciliationSucceeded')],
      },
    });
  }
}
