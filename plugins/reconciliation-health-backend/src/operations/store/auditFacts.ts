import type { AuditorService } from '@backstage/backend-plugin-api';
import type { JsonObject } from '@backstage/types';
import {
  acknowledgementsOf,
  Dependents,
  formatRef,
} from 'reconciliation-health-engine';
import type { StoredOperation } from './StoredOperation';
import { Conclusion, Mandate } from './StoredOperation';

/** The names that its requester acknowledged, given the dependents that the reader may see. */
export function acknowledgedIn(
  { acknowledged }: Mandate,
  dependents: Dependents | undefined,
): string[] {
  return [
    ...acknowledged,
    ...(dependents ? acknowledgementsOf(dependents) : []).map(
      ({ name }) => name,
    ),
  ];
}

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
    acknowledged: acknowledgedIn(mandate, mandate.dependents),
    reason: heading.reason,
    environments: heading.environments,
    decisions: heading.approval?.decisions.map(one => ({ ...one })),
    options: { ...mandate.request.options },
    unregister: mandate.unregister && { ...mandate.unregister },
  };
}

export async function auditEnd(
  auditor: AuditorService,
  operation: StoredOperation,
  { state, outcome }: Omit<Conclusion, 'endedAt'>,
): Promise<void> {
  const event = await auditor.createEvent({
    eventId: 'operation-end',
    severityLevel: 'high',
    meta: { ...auditFacts(operation), state, outcome },
  });
  await (state === 'failed' || state === 'unknown'
    ? event.fail({ error: new Error(outcome) })
    : event.success());
}
