import type { CompoundEntityRef } from '@backstage/catalog-model';
import { ResponseError } from '@backstage/errors';
import type { ClusterSetup } from 'reconciliation-health-engine';
import { AuditQuery } from './Audit';
import type { EntityAutoscalers } from './EntityAutoscalers';
import type { EntityHealth } from './EntityHealth';
import type {
  ChangeList,
  EntityObjects,
  ObjectEvents,
  ObjectQuery,
  PodLogs,
} from './EntityObjects';
import type { FindingHistory } from './FindingHistory';
import type {
  Acknowledgement,
  AcknowledgementRequest,
  Incident,
  IncidentFilter,
  IncidentList,
  IncidentQuery,
  TeamIncidentList,
} from './Incidents';
import { DecisionRequest } from './changePolicy';
import type {
  ActionAvailability,
  CreatePlanRequest,
  OpenPlan,
  Operation,
  OperationList,
  StartOperationRequest,
} from './operations';
import type {
  CauseList,
  CauseQuery,
  ClusterScanList,
  Overview,
  OverviewFacets,
  OverviewFilter,
  OverviewQuery,
  OverviewTrend,
  Page,
} from './Overview';
import { PlanChangedError } from './PlanChangedError';
import { PLUGIN_ID } from './pluginId';
import type { RetainedDataList } from './RetainedDataList';
import type { SetupOverview } from './SetupOverview';
import type {
  ListedSilence,
  MaintenanceRequest,
  Silence,
  SilenceList,
  SilenceRequest,
} from './Silences';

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

  getEntityObjects(
    entity: CompoundEntityRef,
    options?: RequestOptions,
  ): Promise<EntityObjects> {
    return this.request(`${entityPath(entity)}/objects`, options);
  }

  listChanges(
    entity: CompoundEntityRef,
    page: Page = {},
    options?: RequestOptions,
  ): Promise<ChangeList> {
    return this.request(
      `${entityPath(entity)}/changes${queryString(page)}`,
      options,
    );
  }

  /** Asks the cluster, and is audited. */
  getPodLogs(
    entity: CompoundEntityRef,
    pod: ObjectQuery,
    options?: RequestOptions,
  ): Promise<PodLogs> {
    return this.request(
      `${entityPath(entity)}/logs${queryString(pod)}`,
      options,
    );
  }

  /** Asks the cluster, and is audited. */
  getObjectEvents(
    entity: CompoundEntityRef,
    object: ObjectQuery,
    options?: RequestOptions,
  ): Promise<ObjectEvents> {
    return this.request(
      `${entityPath(entity)}/events${queryString(object)}`,
      options,
    );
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

  /** The last approval that it needs starts it. */
  approveOperation(
    id: string,
    request: DecisionRequest = {},
    options?: RequestOptions,
  ): Promise<Operation> {
    return this.request(`${operationPath(id)}/approve`, options, request);
  }

  rejectOperation(
    id: string,
    request: DecisionRequest = {},
    options?: RequestOptions,
  ): Promise<Operation> {
    return this.request(`${operationPath(id)}/reject`, options, request);
  }

  /** For the requester of one that was approved after their sign-in had expired. */
  startApprovedOperation(
    id: string,
    options?: RequestOptions,
  ): Promise<Operation> {
    return this.request(`${operationPath(id)}/start`, options, {});
  }

  /** The requests that wait for the caller's decision, each by its first operation. */
  listApprovals(
    page: Page = {},
    options?: RequestOptions,
  ): Promise<OperationList> {
    return this.request(`/approvals${queryString(page)}`, options);
  }

  /** A file, in the query's format. */
  async exportAudit(
    query: AuditQuery,
    options?: RequestOptions,
  ): Promise<Blob> {
    const response = await this.send(
      'GET',
      `/audit${queryString(query)}`,
      options,
    );
    return response.blob();
  }

  listOperations(
    entity: CompoundEntityRef,
    page: Page = {},
    options?: RequestOptions,
  ): Promise<OperationList> {
    return this.request(
      `${entityPath(entity)}/operations${queryString(page)}`,
      options,
    );
  }

  /** Those that the caller started. They can be found here after their entity has gone. */
  listOwnOperations(
    page: Page = {},
    options?: RequestOptions,
  ): Promise<OperationList> {
    return this.request(`/operations${queryString(page)}`, options);
  }

  listRetainedData(
    query: Page & { entityRef?: string } = {},
    options?: RequestOptions,
  ): Promise<RetainedDataList> {
    return this.request(`/retained-data${queryString(query)}`, options);
  }

  /** Of every entity, as far as the caller may read them. */
  listRunningOperations(
    page: Page = {},
    options?: RequestOptions,
  ): Promise<OperationList> {
    return this.request(`/overview/operations${queryString(page)}`, options);
  }

  getOverview(
    query: OverviewQuery = {},
    options?: RequestOptions,
  ): Promise<Overview> {
    return this.request(`/overview${queryString(query)}`, options);
  }

  getOverviewFacets(options?: RequestOptions): Promise<OverviewFacets> {
    return this.request('/overview/facets', options);
  }

  getOverviewTrend(
    query: OverviewFilter & { days?: number } = {},
    options?: RequestOptions,
  ): Promise<OverviewTrend> {
    return this.request(`/overview/trend${queryString(query)}`, options);
  }

  /** Every entity that matches, as CSV. */
  async exportOverview(
    query: Omit<OverviewQuery, keyof Page> = {},
    options?: RequestOptions,
  ): Promise<Blob> {
    const response = await this.send(
      'GET',
      `/overview/export${queryString(query)}`,
      options,
    );
    return response.blob();
  }

  listCauses(
    query: CauseQuery = {},
    options?: RequestOptions,
  ): Promise<CauseList> {
    return this.request(`/causes${queryString(query)}`, options);
  }

  listClusters(options?: RequestOptions): Promise<ClusterScanList> {
    return this.request('/clusters', options);
  }

  getSetup(options?: RequestOptions): Promise<SetupOverview> {
    return this.request('/setup', options);
  }

  /** Asks the cluster now, which can take 20 seconds. */
  checkCluster(name: string, options?: RequestOptions): Promise<ClusterSetup> {
    return this.request(`/setup/cluster${queryString({ name })}`, options);
  }

  getFindingHistory(
    entity: CompoundEntityRef,
    page: Page = {},
    options?: RequestOptions,
  ): Promise<FindingHistory> {
    return this.request(
      `${entityPath(entity)}/history${queryString(page)}`,
      options,
    );
  }

  /** Replaces an earlier silence of the same finding. */
  async silenceFinding(
    entity: CompoundEntityRef,
    request: SilenceRequest,
    options?: RequestOptions,
  ): Promise<Silence> {
    const response = await this.send(
      'PUT',
      `${entityPath(entity)}/silences`,
      options,
      request,
    );
    return response.json();
  }

  async endSilence(
    entity: CompoundEntityRef,
    { cluster, findingId }: Pick<SilenceRequest, 'cluster' | 'findingId'>,
    options?: RequestOptions,
  ): Promise<void> {
    await this.send(
      'DELETE',
      `${entityPath(entity)}/silences${queryString({ cluster, findingId })}`,
      options,
    );
  }

  listSilences(
    page: Page = {},
    options?: RequestOptions,
  ): Promise<SilenceList> {
    return this.request(`/silences${queryString(page)}`, options);
  }

  createMaintenanceWindow(
    request: MaintenanceRequest,
    options?: RequestOptions,
  ): Promise<ListedSilence> {
    return this.request('/silences', options, request);
  }

  /** Ends one of `listSilences`, whether or not its finding is still there. */
  async endListedSilence(id: string, options?: RequestOptions): Promise<void> {
    await this.send('DELETE', `/silences/${encodeURIComponent(id)}`, options);
  }

  listIncidents(
    query: IncidentQuery = {},
    options?: RequestOptions,
  ): Promise<IncidentList> {
    return this.request(`/incidents${queryString(query)}`, options);
  }

  listTeamIncidents(
    query: IncidentFilter & { days?: number } = {},
    options?: RequestOptions,
  ): Promise<TeamIncidentList> {
    return this.request(`/incidents/teams${queryString(query)}`, options);
  }

  getIncident(id: string, options?: RequestOptions): Promise<Incident> {
    return this.request(incidentPath(id), options);
  }

  /** Refused with 409 where someone else has acknowledged it, unless `takeOver` is set. */
  async acknowledgeIncident(
    id: string,
    request: AcknowledgementRequest,
    options?: RequestOptions,
  ): Promise<Acknowledgement> {
    const response = await this.send(
      'PUT',
      `${incidentPath(id)}/acknowledgement`,
      options,
      request,
    );
    return response.json();
  }

  async withdrawAcknowledgement(
    id: string,
    options?: RequestOptions,
  ): Promise<void> {
    await this.send('DELETE', `${incidentPath(id)}/acknowledgement`, options);
  }

  private async request<T>(
    path: string,
    options?: RequestOptions,
    body?: object,
  ): Promise<T> {
    const response = await this.send(
      body ? 'POST' : 'GET',
      path,
      options,
      body,
    );
    return response.json();
  }

  private async send(
    method: string,
    path: string,
    options?: RequestOptions,
    body?: object,
  ): Promise<Response> {
    const { discoveryApi, fetchApi = globalThis } = this.apis;
    const baseUrl = await discoveryApi.getBaseUrl(PLUGIN_ID);
    const response = await fetchApi.fetch(`${baseUrl}${path}`, {
      method,
      headers: {
        ...(options?.token && { Authorization: `Bearer ${options.token}` }),
        ...(body && { 'Content-Type': 'application/json' }),
      },
      ...(body && { body: JSON.stringify(body) }),
    });
    if (!response.ok) throw await ResponseError.fromResponse(response);
    return response;
  }
}

/** A list repeats its parameter. */
function queryString(parameters: object): string {
  const query = new URLSearchParams();
  for (const [name, values] of Object.entries(parameters))
    for (const value of [values].flat())
      if (value) query.append(name, String(value));
  const search = query.toString();
  return search && `?${search}`;
}

function operationPath(id: string): string {
  return `/operations/${encodeURIComponent(id)}`;
}

function incidentPath(id: string): string {
  return `/incidents/${encodeURIComponent(id)}`;
}

function entityPath({ kind, namespace, name }: CompoundEntityRef): string {
  const segments = [kind, namespace, name].map(encodeURIComponent);
  return `/entities/${segments.join('/')}`;
}
