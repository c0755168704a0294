import type { MemoryCluster } from '../MemoryCluster';
import {
  annotated,
  claimKeysOf,
  isTerminating,
  keyOf,
  manifest,
} from '../objects';

export const PROVISIONER = 'disks.example.test';
const DESTROY_SECONDS = 2;

/** Any pod that was scheduled holds its claims, finished or not. */
export function protectClaims(cluster: MemoryCluster) {
  const held = cluster
    .list('Pod')
    .filter(({ spec }) => spec.nodeName)
    .flatMap(claimKeysOf);
  for (const claim of cluster.list('PersistentVolumeClaim'))
    cluster.setFinalizer(
      claim,
      'kubernetes.io/pvc-protection',
      !isTerminating(claim) || held.includes(keyOf(claim)),
    );
}

/** A claim gets the volume that is reserved for its name, or else a new and empty one. */
export function bindClaims(cluster: MemoryCluster) {
  for (const claim of cluster.list('PersistentVolumeClaim')) {
    if (claim.status?.phase === 'Bound' || isTerminating(claim)) continue;
    const { namespace, name, uid } = claim.metadata;
    const volume =
      cluster
        .list('PersistentVolume')
        .find(
          ({ spec: { claimRef } }) =>
            claimRef && !claimRef.uid && keyOf(claimRef) === keyOf(claim),
        ) ??
      cluster.create(
        manifest(
          'PersistentVolume',
          `pv-${name}-${uid}`,
          annotated({ 'pv.kubernetes.io/provisioned-by': PROVISIONER }),
          {
            spec: {
              persistentVolumeReclaimPolicy: 'Delete',
              storageClassName: 'standard',
              capacity: { storage: '1Gi' },
            },
          },
        ),
      );
    cluster.update(volume, {
      spec: {
        claimRef: { apiVersion: 'v1', kind: claim.kind, namespace, name, uid },
      },
      status: { phase: 'Bound' },
    });
    cluster.update(claim, {
      spec: { volumeName: volume.metadata.name },
      status: { phase: 'Bound' },
    });
  }
}

/** The data is lost from the moment that a released volume has the policy Delete. Its object goes a little later. */
export function reclaimVolumes(cluster: MemoryCluster) {
  for (const volume of cluster.list('PersistentVolume')) {
    const { claimRef, persistentVolumeReclaimPolicy } = volume.spec;
    if (claimRef?.uid && cluster.find(claimRef)) continue;
    const key = keyOf(volume);
    const phase = claimRef?.uid ? 'Released' : 'Available';
    if (
      phase === 'Released' &&
      persistentVolumeReclaimPolicy === 'Delete' &&
      !cluster.destroyed.includes(key)
    ) {
      if (volume.status.phase === 'Bound') cluster.freedUnretained.push(key);
      cluster.destroyed.push(key);
    }
    if (volume.status.phase !== phase)
      cluster.update(volume, { status: { phase } });
    if (
      cluster.destroyed.includes(key) &&
      cluster.hasWaited(volume, 'destroy', DESTROY_SECONDS)
    )
      cluster.delete(volume);
  }
}
