import { defineKind, type ObjectOf } from './defineKind';
import {
  message,
  nodeSelector,
  object,
  string,
  stringMap,
  strings,
  timestamp,
} from './readers';

export const PersistentVolumeClaim = defineKind({
  group: '',
  kind: 'PersistentVolumeClaim',
  namespaced: true,
  spec: { volumeName: string, storageClassName: string, accessModes: strings },
  status: { phase: string, capacity: stringMap },
});
export type PersistentVolumeClaim = ObjectOf<typeof PersistentVolumeClaim>;

export const PersistentVolume = defineKind({
  group: '',
  kind: 'PersistentVolume',
  namespaced: false,
  spec: {
    capacity: stringMap,
    claimRef: object({ namespace: string, name: string, uid: string }),
    csi: object({ driver: string }),
    nodeAffinity: object({ required: nodeSelector }),
    persistentVolumeReclaimPolicy: string,
    storageClassName: string,
  },
  status: { phase: string, message, lastPhaseTransitionTime: timestamp },
});
export type PersistentVolume = ObjectOf<typeof PersistentVolume>;

export const StorageClass = defineKind({
  group: 'storage.k8s.io',
  kind: 'StorageClass',
  namespaced: false,
  specOf: raw => raw,
  spec: { provisioner: string, volumeBindingMode: string },
});
export type StorageClass = ObjectOf<typeof StorageClass>;

export const CSIDriver = defineKind({
  group: 'storage.k8s.io',
  kind: 'CSIDriver',
  namespaced: false,
});
