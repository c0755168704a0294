/**
 * Wire types, permissions, annotations and the API client of Reconciliation Health.
 *
 * @packageDocumentation
 */

export type {
  Action,
  ActionDefinition,
  ActionGrant,
  ActionsCheck,
  AutoscalerState,
  AutoscalerSummary,
  CatalogCheck,
  Change,
  ClusterSetup,
  Commit,
  ConnectionCheck,
  DeletionPhase,
  DeletionSummary,
  EntitiesCheck,
  Evidence,
  Finding,
  FindingEntry,
  FixStep,
  Health,
  JobPhase,
  JobSummary,
  MetricReading,
  NotChecked,
  ObjectEvent,
  ReadingCheck,
  Ref,
  ReleaseState,
  ReleaseSummary,
  RemainingMember,
  ReplicaChange,
  RunningObject,
  SetupCheck,
  SetupGap,
  SetupGapCode,
  SetupStatus,
  Severity,
} from 'reconciliation-health-engine';
export {
  actionDefinitions,
  entityAnnotations,
  findingCatalog,
  formatSize,
  groupGrants,
  isHelmRecordsGap,
  isRuleErrorGap,
  shortRevision,
} from 'reconciliation-health-engine';
export type * from './Audit';
export * from './changePolicy';
export * from './clustersOf';
export * from './clustersToDecommission';
export * from './uncoveredClusters';
export * from './componentParts';
export * from './decommissionsIn';
export type * from './EntityAutoscalers';
export type * from './EntityHealth';
export type * from './EntityObjects';
export * from './events';
export type * from './FindingHistory';
export type * from './Incidents';
export * from './isDeleted';
export type * from './operations';
export type * from './Overview';
export * from './ownResourceTypes';
export * from './permissions';
export * from './PlanChangedError';
export * from './plansOfJob';
export * from './pluginId';
export * from './ReconciliationHealthClient';
export type * from './RetainedDataList';
export type * from './SetupOverview';
export * from './shortRef';
export * from './Silences';
export * from './titleOf';
