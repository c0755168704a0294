/**
 * Says why Kubernetes objects are stuck. Objects and a clock go in, findings come out; nothing here does I/O.
 *
 * @packageDocumentation
 */

export type * from './model/ComponentReport';
export {
  describeComponent,
  emptyReport,
  isUntroubled,
} from './report/describeComponent';
export type * from './model/Selection';
export { selectMembers } from './cluster/selectMembers';
export { membersInScan } from './report/membersInScan';
export {
  evaluate,
  evaluateInSteps,
  type EvaluateOptions,
  type Evaluation,
} from './diagnose/evaluate';
export {
  isMidPass,
  lastingPartOf,
  type SharedObject,
  sharedPartOf,
} from './diagnose/hubs/SharedObject';
export * from './diagnose/shareWithSpoke';
export * from './diagnose/EvaluationView';
export * from './diagnose/takeOverFromHubs';
export { unprovenZombiesIn } from './diagnose/zombies/outlivedParent';
export type * from './model/AutoscalerState';
export { observeAutoscalers } from './diagnose/autoscalers/observeAutoscalers';
export type { FindingEntry } from './diagnose/rule/FindingEntry';
export { findingCatalog } from './manual/findingCatalog';
export type * from './model/Observations';
export { consentingOwners } from './cluster/consent';
export type * from './model/KindConvention';
export type { Problem } from './diagnose/rule/Problem';
export type { Rule, RuleResult } from './diagnose/rule/Rule';
export type { RuleContext } from './cluster/graph/RuleContext';
export type { PatchOperation } from './model/PatchOperation';
export * from './report/toDiagnosis';
export type { ClusterGraph, Destination } from './cluster/graph/ClusterGraph';
export {
  comparableName,
  destinationNameOf,
  gitOpsKinds,
  isGitOpsRoot,
  matchDestination,
  type MatchedBy,
} from './cluster/graph/destinations';
export { parseLabelSelector } from './cluster/graph/labelSelector';
export type {
  Kind,
  KindListing,
  WatchedKind,
} from './cluster/fields/defineKind';
export {
  isCustomKind,
  isKnownKind,
  isPassiveKind,
  isRequiredIfListed,
  listingOf,
  watchedKinds,
} from './cluster/kinds/knownKinds';
export { operatorKinds } from './cluster/operators/describedKinds';
export type * from './model/ClusterObject';
export type { Link } from './model/Link';
export type { Reference } from './model/Reference';
export * from './model/Finding';
export * from './model/Health';
export * from './model/Ref';
export type { Relation } from './model/Relation';
export type * from './model/Snapshot';
export * from './plan/asSeenFrom';
export * from './plan/waits/judgeTeardown';
export { isSyncNeedless } from './plan/waits/argoOutcomes';
export type * from './model/Change';
export { observeRevisions, standingsKeyOf } from './cluster/changes/standings';
export { shortRevision } from './cluster/changes/commitOf';
export * from './plan/judgeWait';
export type {
  ActionDefinition,
  StepResults,
} from './plan/actions/ActionDefinition';
export { describeSuccess, plannableActions } from './plan/actions/actions';
export type * from './model/Access';
export { accessIn, describeAccess } from './access/needs';
export { readerNeeds } from './access/readerNeeds';
export { needsOfAction } from './plan/actions/needsOfAction';
export { notesOnAccess, valueGranting } from './plan/notesOnAccess';
export { actionDefinitions } from './manual/actionDefinitions';
export {
  judgeReservation,
  type Reservation,
} from './plan/data/reservationSteps';
export * from './plan/draft/declareSteps';
export * from './plan/draft/keyOfNeed';
export * from './plan/draft/listRefs';
export { namespaceRef, namespacesOf } from './plan/draft/recordedNamespaces';
export { makePlan } from './plan/makePlan';
export { type LooseEnd, unfinishedFindings } from './plan/unfinishedFindings';
export type * from './plan/draft/Plan';
export type * from './plan/draft/PlanRequest';
export { recheckPlan } from './plan/recheckPlan';
export * from './plan/data/lapsedReservationsIn';
export { retainedDataIn, type RetainedData } from './cluster/retainedDataIn';
export { coverageOfDump } from './cluster/snapshot/coverageOfDump';
export { isRoutineEvent } from './cluster/kinds/core/Event';
export { kindsNamedIn } from './cluster/snapshot/kindsNamedIn';
export { slimForScan, slimObject } from './cluster/snapshot/slimObject';
export { redact } from './model/util/redact';
export {
  type LogAlertTarget,
  logAlertTargets,
} from './diagnose/workloads/logAlertTargets';
export { builtInRules } from './diagnose/builtInRules';
export { reportsDeleted } from './cluster/health/conventions/deletedState';
export { observeGitOps } from './diagnose/gitops/observeGitOps';
export type {
  GitOpsMemory,
  GitOpsRecollection,
  OpenFailure,
} from './model/GitOpsMemory';
export { observeLostParents } from './diagnose/zombies/observeLostParents';
export { helmRecords, type ScannedSubset } from './cluster/kinds/core/Secret';
export { helmRecordsBehind } from './cluster/plainReleasesIn';
export { isHelmRecordsGap } from './diagnose/plainHelm/unreadRecordsGap';
export * from './model/Suffering';
export * from './report/incidents/accountsOf';
export { recoveryOf } from './report/incidents/recoveryOf';
export type { Side, Veil } from './report/privacy/Veil';
export {
  CAUSE_WITHHELD,
  withCauseWithheld,
} from './report/privacy/veilFinding';
export { presumedSuffering } from './report/incidents/sufferingIn';
export { isRuleErrorGap } from './diagnose/gapsInSnapshot';
export type * from './model/RunningObject';
export { changesOf } from './report/runtime/changesOf';
export { treeOf } from './report/runtime/treeOf';
export { podLogsOf } from './report/runtime/podLogsOf';
export { redactLog } from './model/util/redactLog';

export { eventsAmong, type ObjectEvent } from './report/runtime/eventsAmong';
export type * from './model/Removal';
export * from './model/Scope';
export * from './report/describeEnvironments';
export { sitesOf } from './cluster/sitesOf';
export { formatSize } from './model/util/formatSize';
export { returnedOf } from './cluster/returnedSince';
export { CAME_BACK } from './diagnose/deletion/cameBack';
export { scopeOf } from './plan/draft/scopeOf';
export * from './plan/withDependents';
export { formatDays, hasCome, isPast } from './model/util/time';
export * from './live/LiveEvaluation';
export type { Failures } from './live/Failures';
export type { Remembered } from './live/Memories';
export {
  type ModuleCheck,
  ModuleChecks,
  type PortableProblem,
} from './live/ModuleChecks';
export type * from './live/ObjectChanges';
export { Knots } from './model/tracking/Knots';

export type { Stage } from './model/tracking/Stage';
export { Stages } from './model/tracking/Stages';
export { TrackedMap } from './model/tracking/TrackedMap';
export { ID_LABEL } from './cluster/graph/labelSelector';
export type * from './setup/Examination';
export { worstSetupStatus } from './setup/gaps';
export * from './setup/groupGrants';
export { type EntityStanding, judgeCatalog } from './setup/judgeCatalog';
export * from './setup/judgeSetup';
export * from './cluster/readAnnotations';
export {
  actorNeedsToReview,
  kindsAmong,
  readerNeedsToReview,
} from './setup/needsToReview';
export type * from './setup/Setup';
export * from './model/entityAnnotations';
