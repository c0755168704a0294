import { RuleContext } from '../cluster/graph/RuleContext';
import { contextOf } from '../cluster/graph/contextOf';
import { Event } from '../cluster/kinds/core/Event';
import { ClusterObject } from '../model/ClusterObject';
import { kindKey } from '../model/Ref';
import { hasCome } from '../model/util/time';
import { RuleError, toRuleError } from './EvaluationView';
import { isOfConcern } from './hubs/isOfConcern';
import { Problem } from './rule/Problem';
import { Rule } from './rule/Rule';

/** What the rules say of one object. */
export interface Check {
  /** In the order of the rules. */
  raised: { rule: Rule; problem: Problem }[];
  errors: RuleError[];
}

/** Two clusters' problems are never one, whatever their causes are called. */
export function withinItsCluster(problem: Problem): Problem {
  const { cause, subject } = problem;
  const prefix = `${subject.cluster}:`;
  return !subject.cluster || cause === undefined || cause.startsWith(prefix)
    ? problem
    : { ...problem, cause: prefix + cause };
}

/** Gives a function that runs these rules on an object. A rule that throws costs only its own answer. */
export function checkerOf(
  rules: readonly Rule[],
): (object: ClusterObject, context: RuleContext) => Check {
  const byKind = new Map<string, Rule[]>([[kindKey(Event), []]]);
  return (object, context) => {
    const key = kindKey(object);
    const matching =
      byKind.get(key) ??
      rules.filter(
        ({ kinds }) => kinds?.some(kind => kindKey(kind) === key) ?? true,
      );
    byKind.set(key, matching);
    const check: Check = { raised: [], errors: [] };
    if (object.unreadable && matching.length > 0)
      return {
        raised: [],
        errors: [toRuleError('reading', object, object.unreadable)],
      };
    for (const rule of matching) {
      try {
        const result = rule.check(object, contextOf(context, object));
        if (!result) continue;
        for (const problem of [result].flat()) {
          if (problem.changesAt) hasCome(problem.changesAt, context.now);
          check.raised.push({ rule, problem: withinItsCluster(problem) });
        }
      } catch (error) {
        if (isOfConcern(context.graph, object))
          check.errors.push(toRuleError(rule.id, object, error));
      }
    }
    return check;
  };
}
