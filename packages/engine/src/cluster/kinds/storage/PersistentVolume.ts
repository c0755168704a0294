import { defineKind, type ObjectOf } from '../../fields/defineKind';
import { byPhase } from '../../fields/healthBy';
import {
  message,
  nodeSelector,
  object,
  string,
  stringMap,
  timestamp,
} from '../../fields/readers';

export const PersistentVolume = defineKind(
  {
    group: '',
    kind: 'PersistentVolume',
    namespaced: false,
    scan: 'optional',
    listing: { forEveryPlan: true },
    noun: 'volume',
    spec: {
      capacity: stringMap,
      claimRef: object({ namespace: string, name: string, uid: string }),
      csi: object({ driver: string }),
      nodeAffinity: object({ required: nodeSelector }),
      persistentVolumeReclaimPolicy: string,
      storageClassName: string,
    },
    status: { phase: string, message, lastPhaseTransitionTime: timestamp },
  },
  {
    health: byPhase({
      Bound: 'healthy',
      Available: 'healthy',
      Released: 'healthy',
      Pending: 'progressing',
      Failed: 'degraded',
    }),
  },
);
export type PersistentVolume = ObjectOf<typeof PersistentVolume>;
