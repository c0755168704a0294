import type { JsonObject } from '@backstage/types';
import { acknowledgementsOf, formatRef } from 'reconciliation-health-engine';
import type { StoredOperation } from './StoredOperation';

export function auditFacts({
  heading,
  mandate,
  cancelledBy,
}: StoredOperation): JsonObject {
  const { id, action, entityRef, cluster, otherClusters, target, startedBy } =
    heading;
  return {
    operationId: id,
    action,
    entityRef,
    cluster,
    otherClusters,
    target: target && formatRef(target),
    startedBy,
    cancelledBy,
    acknowledged: [
      ...mandate.acknowledged,
      ...(mandate.dependents ? acknowledgementsOf(mandate.dependents) : []).map(
        ({ name }) => name,
      ),
    ],
    options: { ...mandate.request.options },
    unregister: mandate.unregister && { ...mandate.unregister },
  };
}
