import type { ClusterGraph } from '../../cluster/graph/ClusterGraph';
import { isGitOpsRoot } from '../../cluster/graph/destinations';
import { EvaluationView } from '../../diagnose/EvaluationView';
import {
  type CauseGroup,
  heldUpBy,
  problemsAlong,
  problemsOf,
  sufferersOf,
} from '../../diagnose/rule/foldProblems';
import type { Problem } from '../../diagnose/rule/Problem';
import { concerns, type IsMember } from '../../diagnose/tellingOf';
import type { ClusterObject } from '../../model/ClusterObject';
import type { Finding } from '../../model/Finding';
import { refKey } from '../../model/Ref';
import type { Suffering } from '../../model/Suffering';
import { isDefined, unique, uniqueBy } from '../../model/util/collections';
import { lastingRefOf } from './lastingRefOf';
import { traitsOf } from './traitsOf';

const MAX_SUFFERING = 50;

function whatItStops({ stops = 'running', code }: Problem): string {
  if (stops === 'nothing') return code.split('.')[0];
  return stops === 'serving' ? 'running' : stops;
}

/** On each way down to a cause, the last problem that holds a member up. */
function deepestOwnProblems(group: CauseGroup, isMember: IsMember): Problem[] {
  const isOwn = (problem: Problem) =>
    problem.role !== 'latent' && heldUpBy(problem).some(isMember);
  return unique(
    [...group.trails, ...group.explanations.flatMap(({ others }) => others)]
      .map(trail => problemsAlong(trail).findLast(isOwn))
      .filter(isDefined),
  );
}

/** Between two pods, the failure shows only on these, and must not pass for a new one there. */
function managersAbove(
  group: CauseGroup,
  own: ReadonlySet<Problem>,
  isMember: IsMember,
): Problem[] {
  return group.trails
    .filter(
      trail =>
        isGitOpsRoot(trail.problem.subject) &&
        !isMember(trail.problem.subject) &&
        problemsAlong(trail.next).some(one => own.has(one)),
    )
    .map(({ problem }) => problem);
}

/** What suffers from a cause, on one component's side. The core comes first. */
export function sufferingIn(
  graph: ClusterGraph,
  group: CauseGroup,
  isMember: IsMember,
): Suffering[] {
  const deepest = deepestOwnProblems(group, isMember);
  const own = problemsOf(group).filter(
    problem => problem.role !== 'latent' && concerns(problem, isMember),
  );
  const traitsFor = ({ code }: Problem, object: ClusterObject) => {
    const { runMs, ...traits } = traitsOf(graph, object);
    return runMs && code === 'pod.crash-loop' ? { ...traits, runMs } : traits;
  };
  const of = (problem: Problem, objects: ClusterObject[], isCore: boolean) =>
    objects.map(object => ({
      ref: lastingRefOf(graph, object),
      stops: whatItStops(problem),
      isCore,
      isMember: isMember(object),
      ...traitsFor(problem, object),
    }));
  const core =
    deepest.length > 0
      ? deepest.flatMap(one => of(one, heldUpBy(one).filter(isMember), true))
      : own.flatMap(one => of(one, [one.subject], true));
  const outer = own.flatMap(one =>
    of(one, sufferersOf(one).filter(isMember), false),
  );
  const managers = managersAbove(group, new Set(own), isMember).flatMap(one =>
    of(one, [one.subject], false),
  );
  return uniqueBy([...core, ...outer, ...managers], ({ ref }) =>
    refKey(ref),
  ).slice(0, MAX_SUFFERING);
}

/**
 * What suffered from a finding of which only the stored text is known.
 * @public
 */
export function presumedSuffering(
  { context: { graph } }: EvaluationView,
  { affects }: Finding,
): Suffering[] {
  const refs = affects.flatMap(({ uid, ...ref }) => {
    const object = graph.find(ref);
    return object ? lastingRefOf(graph, object) : ref;
  });
  return uniqueBy(refs, refKey).map(ref => ({
    ref,
    stops: 'both',
    isCore: false,
    isMember: true,
  }));
}
