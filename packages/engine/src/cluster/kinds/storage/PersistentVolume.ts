import { defineKind, type ObjectOf } from '../../fields/defineKind';
import {
  message,
  nodeSelector,
  object,
  string,
  stringMap,
  timestamp,
} from '../../fields/readers';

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
