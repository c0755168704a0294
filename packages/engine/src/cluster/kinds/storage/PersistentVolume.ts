import { defineKind, type ObjectOf } from '../../fields/defineKind';
import { byPhase } from '../../fields/healthBy';
import {
  isRecord,
  message,
  nodeSelector,
  object,
  string,
  stringMap,
  strings,
  timestamp,
} from '../../fields/readers';
import { migratedDrivers } from './migratedDrivers';

export const PersistentVolume = defineKind(
  {
    group: '',
    kind: 'PersistentVolume',
    namespaced: false,
    scan: 'optional',
    listing: { forEveryPlan: true },
    noun: 'volume',
    specOf: ({ spec }) =>
      isRecord(spec) && {
        ...spec,
        migratedTo: migratedDrivers.find(({ source }) => spec[source])?.driver,
      },
    spec: {
      accessModes: strings,
      capacity: stringMap,
      claimRef: object({ namespace: string, name: string, uid: string }),
      csi: object({ driver: string }),
      migratedTo: string,
      nodeAffinity: object({ required: nodeSelector }),
      persistentVolumeReclaimPolicy: string,
      storageClassName: string,
      volumeMode: string,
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

/** The driver that mounts and reclaims it. For a volume of a built-in plugin, that is the CSI driver which took over. */
export function driverOf({
  spec,
  annotations,
}: PersistentVolume): string | undefined {
  const provisioner = annotations['pv.kubernetes.io/provisioned-by'];
  return (
    spec.csi?.driver ??
    annotations['pv.kubernetes.io/migrated-to'] ??
    spec.migratedTo ??
    migratedDrivers.find(entry => entry.provisioner === provisioner)?.driver ??
    provisioner
  );
}
