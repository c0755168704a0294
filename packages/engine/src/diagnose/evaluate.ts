import { contextOf } from '../cluster/graph/contextOf';
import type { RuleContext } from '../cluster/graph/RuleContext';
import { isRestingOnTrial } from '../cluster/health/trialOf';
import { Event } from '../cluster/kinds/core/Event';
import { isCustomKind } from '../cluster/kinds/knownKinds';
import type { ClusterObject } from '../model/ClusterObject';
import type { Finding } from '../model/Finding';
import type { KindConvention } from '../model/KindConvention';
import type { Observations } from '../model/Observations';
import { type GroupKind, kindKey, type Ref, toRef } from '../model/Ref';
import type { NotChecked, Snapshot } from '../model/Snapshot';
import { append, unique } from '../model/util/collections';
import { inSteps } from '../model/util/inSteps';
import { redact } from '../model/util/redact';
import { runToEnd } from '../model/util/runToEnd';
import { buildContext } from './buildContext';
import { builtInRules } from './builtInRules';
import { gapsInSnapshot } from './gapsInSnapshot';
import { guarded } from './guarded';
import { acrossClusters } from './hubs/acrossClusters';
import { concernOf } from './hubs/concernOf';
import {
  type CauseGroup,
  foldProblems,
  problemsOf,
  sufferersOf,
} from './rule/foldProblems';
import type { Problem } from './rule/Problem';
import type { Rule } from './rule/Rule';
import { compareFindings, toFinding } from './toFinding';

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
export interface RuleError {
  rule: string;
  ref: Ref;
  message: string;
}

/** @public */
export interface Evaluation {
  /** Worst first. */
  findings: Finding[];
  notChecked: NotChecked[];
  ruleErrors: RuleError[];
  context: RuleContext;
  /** The next time at which a rule has said that its answer changes. */
  changesAt?: number;
  /** @internal */
  causesByObject: Map<ClusterObject, CauseGroup[]>;
  /** @internal */
  selectableKinds: readonly GroupKind[];
}

function rulesByKind(
  rules: readonly Rule[],
): (object: ClusterObject) => Rule[] {
  const known = new Map<string, Rule[]>();
  return object => {
    const key = kindKey(object);
    const matching =
      known.get(key) ??
      rules.filter(
        ({ kinds }) => kinds?.some(kind => kindKey(kind) === key) ?? true,
      );
    known.set(key, matching);
    return matching;
  };
}

/** Two clusters' problems are never one, whatever their causes are called. */
function withinItsCluster(problem: Problem): Problem {
  const { cause, subject } = problem;
  const prefix = `${subject.cluster}:`;
  return !subject.cluster || cause === undefined || cause.startsWith(prefix)
    ? problem
    : { ...problem, cause: prefix + cause };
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
  const rulesFor = rulesByKind([
    ...builtInRules,
    ...(options.rules ?? []).map(guarded),
  ]);
  const problems: Problem[] = [];
  const ruleErrors: RuleError[] = [];

  const isOfConcern = concernOf(graph);
  const check = (object: ClusterObject) => {
    if (Event.is(object)) return;
    for (const rule of rulesFor(object)) {
      try {
        const result = rule.check(object, contextOf(context, object));
        if (result) problems.push(...[result].flat().map(withinItsCluster));
      } catch (error) {
        if (!isOfConcern(object)) continue;
        const message = redact(
          error instanceof Error ? error.message : String(error),
        );
        ruleErrors.push({ rule: rule.id, ref: toRef(object), message });
      }
    }
  };
  for (const cluster of graph.clusters.filter(one => one.objects.length > 0)) {
    for (const { prepare } of builtInRules)
      if (prepare) yield* prepare(contextOf(context, cluster));
    yield* inSteps(cluster.objects, check, CHECKS_PER_STEP);
  }

  const findings: Finding[] = [];
  const causesByObject = new Map<ClusterObject, CauseGroup[]>();
  for (const group of foldProblems(problems, graph)) {
    const sufferers = unique(problemsOf(group).flatMap(sufferersOf)).filter(
      object => !isRestingOnTrial(object, context),
    );
    if (!sufferers.some(isOfConcern)) continue;
    findings.push(acrossClusters(toFinding(group), graph));
    for (const object of sufferers) append(causesByObject, object, group);
    yield;
  }
  return {
    findings: findings.sort(compareFindings),
    notChecked: gapsInSnapshot(snapshot, context.graph, ruleErrors),
    ruleErrors,
    context,
    changesAt: problems.reduce<number | undefined>(
      (first, { changesAt = 0 }) =>
        changesAt > context.now
          ? Math.min(first ?? Infinity, changesAt)
          : first,
      undefined,
    ),
    causesByObject,
    selectableKinds: (options.selectableKinds ?? []).filter(
      kind =>
        isCustomKind(kind) && !context.conventions.get(kindKey(kind))?.passive,
    ),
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
