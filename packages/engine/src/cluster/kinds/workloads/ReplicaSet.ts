import { defineKind, type ObjectOf } from '../../fields/defineKind';
import { templateEdges } from './podSpec';
import {
  replicatedHealth,
  replicatedSpec,
  replicatedStatus,
} from './replicated';
import { revisionTemplate } from './revisionTemplate';

export const ReplicaSet = defineKind(
  {
    group: 'apps',
    kind: 'ReplicaSet',
    namespaced: true,
    scan: 'required',
    spec: { ...replicatedSpec, template: revisionTemplate },
    status: replicatedStatus,
  },
  {
    edges: templateEdges,
    health: replicatedHealth,
  },
);
export type ReplicaSet = ObjectOf<typeof ReplicaSet>;

export const ReplicationController = defineKind(
  {
    group: '',
    kind: 'ReplicationController',
    namespaced: true,
    scan: 'required-if-listed',
    spec: replicatedSpec,
    status: replicatedStatus,
  },
  {
    edges: templateEdges,
    health: replicatedHealth,
  },
);
export type ReplicationController = ObjectOf<typeof ReplicationController>;
