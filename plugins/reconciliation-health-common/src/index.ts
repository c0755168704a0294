/**
 * Wire types, permissions, annotations and the API client of Reconciliation Health.
 *
 * @packageDocumentation
 */

export type {
  Action,
  DeletionPhase,
  DeletionSummary,
  Evidence,
  Finding,
  Health,
  JobPhase,
  JobSummary,
  NotChecked,
  Ref,
  ReleaseState,
  ReleaseSummary,
  RemainingMember,
  Severity,
} from 'reconciliation-health-engine';
export * from './annotations';
export type * from './EntityHealth';
export * from './permissions';
export * from './pluginId';
export * from './ReconciliationHealthClient';
