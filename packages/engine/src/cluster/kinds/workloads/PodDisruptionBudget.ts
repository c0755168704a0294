import type { ClusterObject, Condition } from '../../../model/ClusterObject';
import { falseCondition } from '../../../model/util/conditions';
import { defineKind, type ObjectOf } from '../../fields/defineKind';
import { labelSelector, number, scalar, string } from '../../fields/readers';

export const PodDisruptionBudget = defineKind(
  {
    group: 'policy',
    kind: 'PodDisruptionBudget',
    namespaced: true,
    scan: 'optional',

    noun: 'disruption budget',
    keepsCustomFields: true,
    spec: {
      selector: labelSelector,
      minAvailable: scalar,
      maxUnavailable: scalar,
      unhealthyPodEvictionPolicy: string,
    },
    status: {
      expectedPods: number,
      desiredHealthy: number,
      currentHealthy: number,
      disruptionsAllowed: number,
    },
  },
  {
    health: budget => (budgetFailureOf(budget) ? 'degraded' : 'healthy'),
    hasGrace: true,
  },
);

export type PodDisruptionBudget = ObjectOf<typeof PodDisruptionBudget>;

/** A budget that allows no disruption for want of pods is doing its job. One that cannot count its pods is not. */
export function budgetFailureOf(budget: ClusterObject): Condition | undefined {
  const refusal = falseCondition(budget, 'DisruptionAllowed');
  return refusal?.reason === 'SyncFailed' ? refusal : undefined;
}
