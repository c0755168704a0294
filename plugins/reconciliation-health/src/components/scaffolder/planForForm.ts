import { parseEntityRef, stringifyEntityRef } from '@backstage/catalog-model';
import {
  clustersToDecommission,
  OpenPlan,
  PlanOptions,
  UnknownEffect,
} from 'backstage-plugin-reconciliation-health-common';
import { operationsReader } from '../../actions/operationsReader';
import { effectsOf, planJob } from '../../actions/planJob';
import { ReconciliationHealthApi } from '../../api/reconciliationHealthApiRef';

/** The `ui:options` of the field. Each names the parameter that holds that input, where the template calls it otherwise. */
export type DecommissionPlanOptions = Partial<
  Record<
    | 'entity'
    | 'cluster'
    | 'environment'
    | 'namespaces'
    | 'trialDays'
    | 'skipTeardown'
    | 'finalize'
    | 'reason',
    string
  >
>;

export interface FormRequest {
  entityRef: string;
  cluster?: string;
  options: PlanOptions;
  finalize: boolean;
}

export interface FormPlans {
  plans: OpenPlan[];
  /** What the run needs acknowledged, its finalize included. */
  effects: UnknownEffect[];
}

/** Nothing until a component is chosen. */
export function requestOf(
  formData: Record<string, unknown> = {},
  names: DecommissionPlanOptions = {},
): FormRequest | undefined {
  const valueOf = (input: keyof DecommissionPlanOptions) =>
    formData[names[input] ?? input];
  const textOf = (input: keyof DecommissionPlanOptions) =>
    String(valueOf(input) ?? '') || undefined;
  const [entityRef, namespaces] = [textOf('entity'), valueOf('namespaces')];
  if (!entityRef) return undefined;
  return {
    entityRef,
    cluster: textOf('cluster'),
    finalize: valueOf('finalize') === true,
    options: {
      environment: textOf('environment'),
      namespaces:
        Array.isArray(namespaces) && namespaces.length > 0
          ? namespaces.map(String)
          : undefined,
      trialSeconds:
        Math.round(Number(valueOf('trialDays')) * 86_400) || undefined,
      skipTeardown: valueOf('skipTeardown') === true || undefined,
    },
  };
}

/** The same plans as the template's step will make. */
export async function planForForm(
  api: ReconciliationHealthApi,
  { cluster, options, finalize, ...asked }: FormRequest,
): Promise<FormPlans> {
  const entity = parseEntityRef(asked.entityRef, { defaultKind: 'component' });
  const entityRef = stringifyEntityRef(entity);
  const clusters = cluster
    ? [cluster]
    : await clustersToDecommission(entityRef, options.environment, {
        health: () => api.getEntityHealth(entity),
        history: async () => (await operationsReader(entity)(api)).items,
        availability: () => api.getActionAvailability(entity),
      });
  const plans = await planJob(api, clusters, {
    entityRef,
    action: 'decommission',
    options,
  });
  return { plans, effects: effectsOf(plans, { withFinalize: finalize }) };
}
