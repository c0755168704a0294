import type { RuleContext } from '../cluster/graph/RuleContext';
import { isCustomKind } from '../cluster/kinds/knownKinds';
import type { ClusterObject } from '../model/ClusterObject';
import type { Finding } from '../model/Finding';
import type { KindConvention } from '../model/KindConvention';
import type { Observations } from '../model/Observations';
import { kindKey, refKey, type GroupKind } from '../model/Ref';
import type { NotChecked, Snapshot } from '../model/Snapshot';
import { append, groupBy } from '../model/util/collections';
import { inSteps } from '../model/util/inSteps';
import { runToEnd } from '../model/util/runToEnd';
import { hasCome } from '../model/util/time';
import { EvaluationView, RuleError } from './EvaluationView';
import { buildContext } from './buildContext';
import { builtInRules } from './builtInRules';
import { checkerOf } from './checkerOf';
import { concludeFrom } from './concludeFrom';
import { gapsInSnapshot } from './gapsInSnapshot';
import { guarded } from './guarded';
import { type CauseGroup, foldProblems } from './rule/foldProblems';
import type { Problem } from './rule/Problem';
import type { Rule } from './rule/Rule';
import { compareFindings } from './toFinding';

/** Few, since fitting one pod to all nodes can take a millisecond. */
const CHECKS_PER_STEP = 10;

/** @public */
export interface EvaluateOptions {
  now: Date;
  conventions?: readonly KindConvention[];
  observations?: Observations;
  /** Where Argo CD and Flux run, in place of their usual namespaces. Only an Application there can vouch for objects that name it without a namespace. */
  gitOpsNamespaces?: readonly string[];

  /** Further kinds that components can consist of. While one is unread, no component is healthy. */
  selectableKinds?: readonly GroupKind[];
  /** Run beside the built-in ones. One that throws, or returns nonsense, is reported and harms no other. */
  rules?: readonly Rule[];
}

/** @public */
export interface Evaluation extends EvaluationView {
  /** Worst first. */
  findings: Finding[];
  notChecked: NotChecked[];
  ruleErrors: RuleError[];
  /** The next time at which a rule has said that its answer changes. */
  changesAt?: number;
}

export function selectableAmong(
  { selectableKinds = [] }: Pick<EvaluateOptions, 'selectableKinds'>,
  { conventions }: RuleContext,
): GroupKind[] {
  return selectableKinds.filter(
    kind => isCustomKind(kind) && !conventions.get(kindKey(kind))?.passive,
  );
}

/**
 * `evaluate`, yielding often so that a server can give way to other work.
 * @public
 */
export function* evaluateInSteps(
  snapshot: Snapshot,
  options: EvaluateOptions,
): Generator<void, Evaluation> {
  const context = yield* buildContext(snapshot, options);
  const { graph } = context;
  const check = checkerOf([
    ...builtInRules,
    ...(options.rules ?? []).map(guarded),
  ]);
  const problems: Problem[] = [];
  const ruleErrors: RuleError[] = [];
  yield* inSteps(
    graph.clusters.flatMap(({ objects }) => objects),
    object => {
      const { raised, errors } = check(object, context);
      for (const { problem } of raised) problems.push(problem);
      ruleErrors.push(...errors);
    },
    CHECKS_PER_STEP,
  );

  const findings: Finding[] = [];
  const byObject = new Map<ClusterObject, CauseGroup[]>();
  const byId = new Map<string, CauseGroup>();
  for (const group of foldProblems(problems, graph)) {
    const conclusion = concludeFrom(group, context);
    if (!conclusion) continue;
    findings.push(conclusion.finding);
    byId.set(group.id, group);
    for (const object of conclusion.sufferers) append(byObject, object, group);
    yield;
  }
  const errorsByKey = groupBy(ruleErrors, ({ ref }) => refKey(ref));
  const changes = problems.flatMap(({ changesAt }) =>
    changesAt && !hasCome(changesAt, context.now) ? changesAt : [],
  );
  return {
    findings: findings.sort(compareFindings),
    notChecked: gapsInSnapshot(snapshot, graph, ruleErrors),
    ruleErrors,
    context,
    changesAt: changes.sort((a, b) => a - b).at(0),
    errorsOn: key => errorsByKey.get(key) ?? [],
    causesOf: object => byObject.get(object) ?? [],
    causeById: id => byId.get(id),
    selectableKinds: selectableAmong(options, context),
  };
}

/**
 * Runs every rule over a snapshot, and folds what they see into one finding for each cause.
 * @public
 */
export function evaluate(
  snapshot: Snapshot,
  options: EvaluateOptions,
): Evaluation {
  return runToEnd(evaluateInSteps(snapshot, options));
}
