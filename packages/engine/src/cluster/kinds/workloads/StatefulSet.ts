import { isOutdated } from '../../../model/util/conditions';
import { defineKind, type ObjectOf } from '../../fields/defineKind';
import { arrayOf, derived, object, string } from '../../fields/readers';
import { templateEdges } from './podSpec';
import { replicatedSpec, replicatedStatus, updateStrategy } from './replicated';

export const StatefulSet = defineKind(
  {
    group: 'apps',
    kind: 'StatefulSet',
    namespaced: true,
    scan: 'required',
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
  },
  {
    edges: templateEdges,
    health(set) {
      const { replicas = 1, updateStrategy: strategy } = set.spec;
      const {
        readyReplicas = 0,
        updatedReplicas = 0,
        currentRevision,
        updateRevision,
      } = set.status;
      if (isOutdated(set) || readyReplicas < replicas) return 'progressing';
      // OnDelete and a partition leave old pods in place on purpose.
      if (strategy?.type === 'OnDelete' || currentRevision === updateRevision)
        return 'healthy';
      return updatedReplicas >=
        replicas - (strategy?.rollingUpdate?.partition ?? 0)
        ? 'healthy'
        : 'progressing';
    },
  },
);
export type StatefulSet = ObjectOf<typeof StatefulSet>;
