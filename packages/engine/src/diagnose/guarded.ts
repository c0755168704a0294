import type { ClusterGraph } from '../cluster/graph/ClusterGraph';
import type { ClusterObject } from '../model/ClusterObject';
import { severitiesWorstFirst } from '../model/Finding';
import { redact } from '../model/util/redact';
import type { Problem } from './rule/Problem';
import type { Rule } from './rule/Rule';

function checked(problem: Problem, graph: ClusterGraph): Problem {
  const {
    code,
    severity,
    summary,
    advice,
    subject,
    chain = [],
    involves = [],
    waitsOn = [],
    evidence = [],
    actions = [],
    cause,
    since,
    impact,
    title,
    showsOn = [],
  } = problem;
  const isFromGraph = (object: ClusterObject | undefined) =>
    object !== undefined && graph.find(object) === object;
  const texts = [
    code,
    summary,
    advice,
    cause ?? '',
    since ?? '',
    impact ?? '',
    title ?? '',
    ...evidence.flatMap(({ label, text }) => [label, text]),
  ];
  if (
    !code ||
    /\p{C}/u.test(code) ||
    texts.some(text => typeof text !== 'string') ||
    !severitiesWorstFirst.includes(severity)
  ) {
    throw new Error(
      'A problem needs a code, a severity, a summary and advice, and its evidence must be text.',
    );
  }
  if (
    ![subject, ...chain, ...involves, ...waitsOn, ...showsOn].every(
      isFromGraph,
    ) ||
    !actions.every(({ target }) => graph.find(target))
  ) {
    throw new Error('A problem may only point at objects of the graph.');
  }
  return {
    ...problem,
    summary: redact(summary),
    advice: redact(advice),
    title: title && redact(title),
    impact: impact && redact(impact),
    evidence: evidence.map(entry => ({ ...entry, text: redact(entry.text) })),
  };
}

/** Turns a bad answer of someone else's rule into that rule's error, before it can break the folding of all. */
export function guarded(rule: Rule): Rule {
  return {
    id: rule.id,
    kinds: rule.kinds,
    check(object, context) {
      const result = rule.check(object, context);
      if (result instanceof Promise) {
        result.catch(() => {});
        throw new Error('A rule must be synchronous.');
      }
      return [result ?? []]
        .flat()
        .map(problem => checked(problem, context.graph));
    },
  };
}
