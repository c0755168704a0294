import { defineKind, type ObjectOf } from '../../fields/defineKind';
import { arrayOf, derived, object, string } from '../../fields/readers';
import { replicatedSpec, replicatedStatus, updateStrategy } from './replicated';

export const StatefulSet = defineKind({
  group: 'apps',
  kind: 'StatefulSet',
  namespaced: true,
  spec: {
    ...replicatedSpec,
    updateStrategy,
    volumeClaimTemplates: arrayOf(
      derived(
        object({ metadata: object({ name: string }) }),
        ({ metadata }) => metadata?.name,
      ),
    ),
    persistentVolumeClaimRetentionPolicy: object({
      whenDeleted: string,
      whenScaled: string,
    }),
  },
  status: {
    ...replicatedStatus,
    currentRevision: string,
    updateRevision: string,
  },
});
export type StatefulSet = ObjectOf<typeof StatefulSet>;
