import type { ClusterObject } from '../model/ClusterObject';
import { isDefined, unique, uniqueBy } from '../model/util/collections';
import {
  type CauseGroup,
  problemsAlong,
  problemsOf,
  sufferersOf,
  type Trail,
} from './rule/foldProblems';
import type { Problem } from './rule/Problem';

/** The problems that one finding is worded from, and the part that each plays. */
export interface Telling {
  root: Problem;
  /** What its summary and its advice say, the reason first. */
  told: Problem[];
  deepCause?: Problem;
  otherCauses: Problem[];
  /** From the top down to just above the root. */
  symptoms: Problem[];
  /** From the top down to the deepest cause. */
  path: Problem[];
  /** The root, and all that concern the component. */
  problems: Problem[];
}

/** The longest trail. A Service or a route may lead into it, and never takes the place of a manager. */
function leadOf(trails: Trail[]): Trail {
  const deepest = (some: Trail[]) =>
    some.reduce((a, b) => (b.depth > a.depth ? b : a));
  const running = trails.filter(({ problem }) => problem.stops !== 'serving');
  if (running.length === 0 || running.length === trails.length)
    return deepest(trails);
  const { problem } = deepest(running);
  return deepest(
    trails.filter(trail => problemsAlong(trail).includes(problem)),
  );
}

export function concerns(problem: Problem, isMember: IsMember): boolean {
  return sufferersOf(problem).some(isMember);
}

export type IsMember = (object: ClusterObject) => boolean;

/** Picks what to tell of a group from one component's side. Of the problems that are not `isTold`, only the root stays. */
export function tellingOf(
  group: CauseGroup,
  isMember: IsMember,
  isTold: (problem: Problem) => boolean = () => true,
): Telling {
  const isOwn = (problem: Problem) => concerns(problem, isMember);
  const own = group.trails.filter(({ problem }) => isOwn(problem));
  const lead = leadOf(own.length > 0 ? own : group.trails.slice(0, 1));
  const { root } = lead;
  const explanations = group.explanations
    .filter(
      ({ of, trail }) => of === root && problemsAlong(trail).every(isTold),
    )
    .sort((a, b) => Number(a.standsApart) - Number(b.standsApart));
  const behind =
    explanations.find(({ trail }) => isOwn(trail.root)) ?? explanations.at(0);
  const deepCause = behind?.trail.root;
  const symptoms = problemsAlong(lead).slice(0, -1).filter(isTold);
  return {
    root,
    // A problem that keeps its chain has given the reason itself.
    told: (root.keepsChain ? [root, deepCause] : [deepCause, root]).filter(
      isDefined,
    ),
    deepCause,
    otherCauses: uniqueBy(
      explanations.map(({ trail }) => trail.root),
      ({ summary }) => summary,
    ).filter(
      ({ code, cause, subject }) =>
        code !== deepCause?.code ||
        (cause ?? subject) !== (deepCause.cause ?? deepCause.subject),
    ),
    symptoms,
    path: [...symptoms, root, ...problemsAlong(behind?.trail)],
    problems: unique([
      root,
      ...problemsOf(group).filter(one => isOwn(one) && isTold(one)),
    ]),
  };
}
