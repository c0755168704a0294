import type { ClusterObject, Condition } from '../../../model/ClusterObject';
import { falseCondition } from '../../../model/util/conditions';
import { defineKind } from '../../fields/defineKind';

export const PodDisruptionBudget = defineKind(
  {
    group: 'policy',
    kind: 'PodDisruptionBudget',
    namespaced: true,
    scan: 'never',
    listing: { metadataOnly: true },
    keepsCustomFields: true,
  },
  {
    health: budget => (budgetFailureOf(budget) ? 'degraded' : 'healthy'),
  },
);

/** A budget that allows no disruption for want of pods is doing its job. One that cannot count its pods is not. */
export function budgetFailureOf(budget: ClusterObject): Condition | undefined {
  const refusal = falseCondition(budget, 'DisruptionAllowed');
  return refusal?.reason === 'SyncFailed' ? refusal : undefined;
}
