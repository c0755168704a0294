import type { CompoundEntityRef } from '@backstage/catalog-model';
import { ResponseError } from '@backstage/errors';
import type { EntityAutoscalers } from './EntityAutoscalers';
import type { EntityHealth } from './EntityHealth';
import { PLUGIN_ID } from './pluginId';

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

  private async request<T>(path: string, options?: RequestOptions): Promise<T> {
    const { discoveryApi, fetchApi = globalThis } = this.apis;
    const baseUrl = await discoveryApi.getBaseUrl(PLUGIN_ID);
    const response = await fetchApi.fetch(`${baseUrl}${path}`, {
      headers: options?.token
        ? { Authorization: `Bearer ${options.token}` }
        : {},
    });
    if (!response.ok) throw await ResponseError.fromResponse(response);
    return response.json();
  }
}

function entityPath({ kind, namespace, name }: CompoundEntityRef): string {
  const segments = [kind, namespace, name].map(encodeURIComponent);
  return `/entities/${segments.join('/')}`;
}
