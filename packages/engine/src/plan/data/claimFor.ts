import { PersistentVolume } from '../../cluster/kinds/storage/PersistentVolume';
import { PersistentVolumeClaim } from '../../cluster/kinds/storage/PersistentVolumeClaim';
import { HolderName, retentionMarks } from '../../cluster/retentionOf';
import { ClaimStep } from '../draft/Plan';

/** A claim that binds this volume and no other. It carries Helm's marks where the old one did, so that an install adopts it. */
export function claimFor(
  volume: PersistentVolume,
  { namespace, name }: HolderName,
): ClaimStep['manifest'] {
  const {
    accessModes = ['ReadWriteOnce'],
    capacity,
    storageClassName = '',
    volumeMode,
  } = volume.spec;
  const release = volume.annotations[retentionMarks.release];
  return {
    apiVersion: 'v1',
    kind: PersistentVolumeClaim.kind,
    metadata: {
      name,
      namespace,
      ...(release && {
        labels: { 'app.kubernetes.io/managed-by': 'Helm' },
        annotations: {
          'meta.helm.sh/release-name': release,
          'meta.helm.sh/release-namespace': namespace,
        },
      }),
    },
    spec: {
      accessModes,
      resources: { requests: { storage: capacity?.storage } },
      storageClassName,
      ...(volumeMode && { volumeMode }),
      volumeName: volume.name,
    },
  };
}
