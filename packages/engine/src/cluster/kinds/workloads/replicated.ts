import type { ClusterObject } from '../../../model/ClusterObject';
import type { Health } from '../../../model/Health';
import { isOutdated, trueCondition } from '../../../model/util/conditions';
import {
  type Fields,
  labelSelector,
  number,
  object,
  scalar,
  string,
} from '../../fields/readers';
import { podTemplate } from './podSpec';

export const replicatedSpec = {
  replicas: number,
  minReadySeconds: number,
  selector: labelSelector,
  template: podTemplate,
};
export const replicatedStatus = {
  replicas: number,
  readyReplicas: number,
  availableReplicas: number,
  updatedReplicas: number,
};
export const updateStrategy = object({
  type: string,
  rollingUpdate: object({
    partition: number,
    maxSurge: scalar,
    maxUnavailable: scalar,
  }),
});

export function replicatedHealth(
  set: ClusterObject & {
    spec: Fields<typeof replicatedSpec>;
    status: Fields<typeof replicatedStatus>;
  },
): Health {
  if (isOutdated(set)) return 'progressing';
  if (trueCondition(set, 'ReplicaFailure')) return 'degraded';
  const { availableReplicas, readyReplicas = 0 } = set.status;
  return (availableReplicas ?? readyReplicas) >= (set.spec.replicas ?? 1)
    ? 'healthy'
    : 'progressing';
}
