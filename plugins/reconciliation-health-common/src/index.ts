/**
 * Wire types, permissions, annotations and the API client of Reconciliation Health.
 *
 * @packageDocumentation
 */

export type {
  Action,
  ActionDefinition,
  AutoscalerState,
  AutoscalerSummary,
  Change,
  Commit,
  DeletionPhase,
  DeletionSummary,
  Evidence,
  Finding,
  FindingEntry,
  Health,
  JobPhase,
  JobSummary,
  MetricReading,
  NotChecked,
  ObjectEvent,
  Ref,
  ReleaseState,
  ReleaseSummary,
  RemainingMember,
  ReplicaChange,
  RunningObject,
  Severity,
} from 'reconciliation-health-engine';
export {
  actionDefinitions,
  findingCatalog,
  formatSize,
  isHelmRecordsGap,
  shortRevision,
} from 'reconciliation-health-engine';
export * from './annotations';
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
export * from './shortRef';
export * from './Silences';
export * from './titleOf';
