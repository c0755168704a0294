import { defineKind, type ObjectOf } from '../../fields/defineKind';
import { replicatedSpec, replicatedStatus } from './replicated';

export const ReplicaSet = defineKind({
  group: 'apps',
  kind: 'ReplicaSet',
  namespaced: true,
  spec: replicatedSpec,
  status: replicatedStatus,
});
export type ReplicaSet = ObjectOf<typeof ReplicaSet>;

export const ReplicationController = defineKind({
  group: '',
  kind: 'ReplicationController',
  namespaced: true,
  spec: replicatedSpec,
  status: replicatedStatus,
});
export type ReplicationController = ObjectOf<typeof ReplicationController>;
