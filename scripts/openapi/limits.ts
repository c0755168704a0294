import type {
  AcknowledgementRequest,
  CreatePlanRequest,
  DecisionRequest,
  MaintenanceRequest,
  PlanTarget,
  SilenceRequest,
  StartOperationRequest,
} from 'backstage-plugin-reconciliation-health-common';
import type { JSONSchema7 } from 'json-schema';

/** Every field of a request needs an entry, so that a new one does not compile without its limits. */
type Limits<T> = Record<keyof T, JSONSchema7>;

const named = (name: string) => ({ $ref: `#/components/schemas/${name}` });
const asTyped = {};
const namespaceName = { pattern: '^[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?$' };
const freeText = { minLength: 1, maxLength: 1000 };
const time = { maxLength: 40 };

/** Refuses any field that the type does not have. */
function closed<T>(properties: Limits<T>): JSONSchema7 {
  return { additionalProperties: false, properties };
}

/** What a type cannot say, by the schema that it is merged into. */
export const limits: Record<string, JSONSchema7> = {
  CreatePlanRequest: closed<CreatePlanRequest>({
    entityRef: named('EntityRef'),
    cluster: { minLength: 1, maxLength: 253 },
    action: asTyped,
    target: asTyped,
    options: closed<NonNullable<CreatePlanRequest['options']>>({
      skipTeardown: asTyped,
      pause: asTyped,
      trialSeconds: asTyped,
      environment: { maxLength: 253 },
      namespaces: { maxItems: 100 },
      waitForClaim: asTyped,
      unregister: asTyped,
      namespace: namespaceName,
      name: {
        maxLength: 253,
        pattern:
          '^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$',
      },
    }),
  }),
  PlanTarget: closed<PlanTarget>({
    group: { maxLength: 253 },
    kind: named('Name'),
    namespace: named('Name'),
    name: named('Name'),
    uid: named('Id'),
    cluster: { minLength: 1, maxLength: 253 },
  }),
  StartOperationRequest: closed<StartOperationRequest>({
    planId: named('Id'),
    confirmation: { maxLength: 1000 },
    acknowledged: { maxItems: 1000, items: { maxLength: 1000 } },
    reason: { maxLength: 1000 },
    together: { maxItems: 24, items: { maxLength: 64 } },
  }),
  DecisionRequest: closed<DecisionRequest>({ note: { maxLength: 1000 } }),
  SilenceRequest: closed<SilenceRequest>({
    cluster: named('ClusterName'),
    findingId: named('FindingId'),
    reason: freeText,
    until: time,
  }),
  MaintenanceRequest: closed<MaintenanceRequest>({
    cluster: named('ClusterName'),
    namespace: namespaceName,
    reason: freeText,
    startsAt: time,
    until: time,
  }),
  AcknowledgementRequest: closed<AcknowledgementRequest>({
    note: freeText,
    takeOver: asTyped,
  }),
  // So that the tests notice if more of a finding than its headline reaches a row.
  OverviewItem: { additionalProperties: false },
};
