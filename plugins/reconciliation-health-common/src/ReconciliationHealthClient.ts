import type { CompoundEntityRef } from '@backstage/catalog-model';
import { ResponseError } from '@backstage/errors';
import type { EntityAutoscalers } from './EntityAutoscalers';
import type { EntityHealth } from './EntityHealth';
import type {
  ActionAvailability,
  CreatePlanRequest,
  OpenPlan,
  Operation,
  OperationList,
  StartOperationRequest,
} from './operations';
import { PlanChangedError } from './PlanChangedError';
import { PLUGIN_ID } from './pluginId';
import type { RetainedDataList } from './RetainedDataList';

/** @public */
export interface RequestOptions {
  /** For callers in a backend. In a browser, the fetch API adds the user's own. */
  token?: string;
}

/**
 * Calls the backend plugin. A refusal is thrown as a `ResponseError`.
 * @public
 */
export class ReconciliationHealthClient {
  constructor(
    private readonly apis: {
      discoveryApi: { getBaseUrl(pluginId: string): Promise<string> };
      fetchApi?: { fetch: typeof fetch };
    },
  ) {}

  getEntityHealth(
    entity: CompoundEntityRef,
    options?: RequestOptions,
  ): Promise<EntityHealth> {
    return this.request(`${entityPath(entity)}/health`, options);
  }

  getEntityAutoscalers(
    entity: CompoundEntityRef,
    options?: RequestOptions,
  ): Promise<EntityAutoscalers> {
    return this.request(`${entityPath(entity)}/autoscalers`, options);
  }

  getActionAvailability(
    entity: CompoundEntityRef,
    options?: RequestOptions,
  ): Promise<ActionAvailability> {
    return this.request(`${entityPath(entity)}/actions`, options);
  }

  /** Writes nothing to the cluster. A plan with blockers is an answer, not an error. */
  createPlan(
    request: CreatePlanRequest,
    options?: RequestOptions,
  ): Promise<OpenPlan> {
    return this.request('/plans', options, request);
  }

  /** Throws `PlanChangedError` where the cluster has changed. Repeating a call gives the same operation. */
  async startOperation(
    request: StartOperationRequest,
    options?: RequestOptions,
  ): Promise<Operation> {
    try {
      return await this.request('/operations', options, request);
    } catch (error) {
      if (!(error instanceof ResponseError)) throw error;
      const { plan } = error.body as { plan?: OpenPlan };
      throw plan ? new PlanChangedError(plan, error.body.error.message) : error;
    }
  }

  getOperation(id: string, options?: RequestOptions): Promise<Operation> {
    return this.request(operationPath(id), options);
  }

  /** The operation stops before its next step, so the answer may still be `running`. */
  cancelOperation(id: string, options?: RequestOptions): Promise<Operation> {
    return this.request(`${operationPath(id)}/cancel`, options, {});
  }

  listOperations(
    entity: CompoundEntityRef,
    page: { limit?: number; cursor?: string } = {},
    options?: RequestOptions,
  ): Promise<OperationList> {
    return this.request(
      `${entityPath(entity)}/operations${queryString(page)}`,
      options,
    );
  }

  /** Those that the caller started. They can be found here after their entity has gone. */
  listOwnOperations(
    page: { limit?: number; cursor?: string } = {},
    options?: RequestOptions,
  ): Promise<OperationList> {
    return this.request(`/operations${queryString(page)}`, options);
  }

  listRetainedData(
    query: { entityRef?: string; limit?: number; cursor?: string } = {},
    options?: RequestOptions,
  ): Promise<RetainedDataList> {
    return this.request(`/retained-data${queryString(query)}`, options);
  }

  private async request<T>(
    path: string,
    options?: RequestOptions,
    body?: object,
  ): Promise<T> {
    const { discoveryApi, fetchApi = globalThis } = this.apis;
    const baseUrl = await discoveryApi.getBaseUrl(PLUGIN_ID);
    const response = await fetchApi.fetch(`${baseUrl}${path}`, {
      headers: {
        ...(options?.token && { Authorization: `Bearer ${options.token}` }),
        ...(body && { 'Content-Type': 'application/json' }),
      },
      ...(body && { method: 'POST', body: JSON.stringify(body) }),
    });
    if (!response.ok) throw await ResponseError.fromResponse(response);
    return response.json();
  }
}

function queryString(
  parameters: Record<string, string | number | undefined>,
): string {
  const query = new URLSearchParams();
  for (const [name, value] of Object.entries(parameters))
    if (value) query.set(name, String(value));
  const search = query.toString();
  return search && `?${search}`;
}

function operationPath(id: string): string {
  return `/operations/${encodeURIComponent(id)}`;
}

function entityPath({ kind, namespace, name }: CompoundEntityRef): string {
  const segments = [kind, namespace, name].map(encodeURIComponent);
  return `/entities/${segments.join('/')}`;
}
