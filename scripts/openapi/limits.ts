import type {
  CreatePlanRequest,
  PlanTarget,
  SilenceRequest,
  StartOperationRequest,
} from 'backstage-plugin-reconciliation-health-common';
import type { JSONSchema7 } from 'json-schema';

/** Every field of a request needs an entry, so that a new one does not compile without its limits. */
type Limits<T> = Record<keyof T, JSONSchema7>;

const named = (name: string) => ({ $ref: `#/components/schemas/${name}` });
const asTyped = {};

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
      unregister: asTyped,
      namespace: { pattern: '^[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?$' },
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
  }),
  SilenceRequest: closed<SilenceRequest>({
    cluster: named('ClusterName'),
    findingId: named('FindingId'),
    reason: { minLength: 1, maxLength: 1000 },
    until: { maxLength: 40 },
  }),
  // So that the tests notice if more of a finding than its headline reaches a row.
  OverviewItem: { additionalProperties: false },
};
