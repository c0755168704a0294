import type {
  CauseQuery,
  IncidentFilter,
  IncidentQuery,
  OverviewFilter,
  OverviewQuery,
  Page,
} from 'backstage-plugin-reconciliation-health-common';
import { useSteadyQuery } from './useSteadyQuery';

const keyOf = (name: string, query: object = {}) =>
  `overview/${name}:${JSON.stringify(query)}`;

export const useOverview = (query: OverviewQuery) =>
  useSteadyQuery(keyOf('entities', query), api => api.getOverview(query));

export const useFacets = () =>
  useSteadyQuery(keyOf('facets'), api => api.getOverviewFacets());

export const useTrend = (query: OverviewFilter & { days: number }) =>
  useSteadyQuery(keyOf('trend', query), api => api.getOverviewTrend(query));

export const useCauses = (query: CauseQuery) =>
  useSteadyQuery(keyOf('causes', query), api => api.listCauses(query));

export const useClusters = () =>
  useSteadyQuery(keyOf('clusters'), api => api.listClusters());

export const useSetup = () =>
  useSteadyQuery(keyOf('setup'), api => api.getSetup());

export const useRunningOperations = (page: Page) =>
  useSteadyQuery(keyOf('operations', page), api =>
    api.listRunningOperations(page),
  );

export const useApprovals = (page: Page) =>
  useSteadyQuery(keyOf('approvals', page), api => api.listApprovals(page));

export const useIncidents = (query: IncidentQuery) =>
  useSteadyQuery(keyOf('incidents', query), api => api.listIncidents(query));

export const useIncident = (id: string) =>
  useSteadyQuery(keyOf('incident', { id }), api => api.getIncident(id));

export const useTeamIncidents = (query: IncidentFilter & { days: number }) =>
  useSteadyQuery(keyOf('teams', query), api => api.listTeamIncidents(query));

export const useSilences = (page: Page) =>
  useSteadyQuery(keyOf('silences', page), api => api.listSilences(page));
