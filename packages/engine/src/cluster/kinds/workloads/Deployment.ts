import { falseCondition, isOutdated } from '../../../model/util/conditions';
import { defineKind, type ObjectOf } from '../../fields/defineKind';
import { boolean } from '../../fields/readers';
import { templateEdges } from './podSpec';
import {
  replicatedHealth,
  replicatedSpec,
  replicatedStatus,
  updateStrategy,
} from './replicated';

export const Deployment = defineKind(
  {
    group: 'apps',
    kind: 'Deployment',
    namespaced: true,
    scan: 'required',
    spec: { ...replicatedSpec, paused: boolean, strategy: updateStrategy },
    status: replicatedStatus,
  },
  {
    edges: templateEdges,
    health(deployment) {
      if (deployment.spec.paused) return 'suspended';
      if (isOutdated(deployment)) return 'progressing';
      if (falseCondition(deployment, 'Progressing')) return 'degraded';
      const { replicas = 0, updatedReplicas = replicas } = deployment.status;
      const health = replicatedHealth(deployment);
      return health === 'healthy' && updatedReplicas < replicas
        ? 'progressing'
        : health;
    },
  },
);
export type Deployment = ObjectOf<typeof Deployment>;
