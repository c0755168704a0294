/**
 * Says why Kubernetes objects are stuck. Objects and a clock go in, findings come out; nothing here does I/O.
 *
 * @packageDocumentation
 */

export type * from './component/ComponentReport';
export {
  describeComponent,
  emptyReport,
  isUntroubled,
} from './component/describeComponent';
export { type Selection, selectMembers } from './component/selectMembers';
export * from './evaluation/evaluate';
export type * from './autoscaler/AutoscalerState';
export { observeAutoscalers } from './autoscaler/observeAutoscalers';
export type { FindingEntry } from './catalog/FindingEntry';
export { findingCatalog } from './catalog/findingCatalog';
export type * from './evaluation/Observations';
export { consentingOwners } from './graph/consent';
export type * from './health/KindConvention';
export type { Problem } from './evaluation/Problem';
export type { Rule, RuleContext, RuleResult } from './evaluation/Rule';
export * from './evaluation/toDiagnosis';
export type { ClusterGraph, Relation } from './graph/ClusterGraph';
export {
  type LabelRequirement,
  type LabelSelector,
  parseLabelSelector,
} from './graph/labelSelector';
export type { Kind, WatchedKind } from './kinds/defineKind';
export { isCustomKind, isPassiveKind, watchedKinds } from './kinds/knownKinds';
export type * from './model/ClusterObject';
export * from './model/Finding';
export * from './model/Health';
export * from './model/Ref';
export type * from './model/Snapshot';
export * from './plan/judgeTeardown';
export * from './plan/judgeWait';
export { makePlan, plannableActions } from './plan/makePlan';
export type * from './plan/Plan';
export type * from './plan/PlanRequest';
export { recheckPlan } from './plan/recheckPlan';
export * from './retained/lapsedReservationsIn';
export { retainedDataIn, type RetainedData } from './retained/retainedDataIn';
export { coverageOfDump } from './snapshot/coverageOfDump';
export { isRoutineEvent } from './snapshot/isRoutineEvent';
export { kindsNamedIn } from './snapshot/kindsNamedIn';
export { slimObject } from './snapshot/slimObject';
export { redact } from './util/redact';
export { type LogAlertTarget, logAlertTargets } from './pod/logAlertTargets';
export { builtInRules } from './rules/builtInRules';
export { reportsDeleted } from './health/conventions/deletedState';
export { observeLostParents } from './rules/zombie/observeLostParents';
