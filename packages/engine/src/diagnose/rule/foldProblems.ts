import type { ClusterGraph } from '../../cluster/graph/ClusterGraph';
import type { ClusterObject } from '../../model/ClusterObject';
import {
  append,
  compareText,
  unique,
  uniqueBy,
} from '../../model/util/collections';
import { oncePer } from '../../model/util/oncePer';
import { belongsWith } from './belongsWith';
import type { Problem } from './Problem';

/** One way in which a cause shows: a problem, and the one that it waits on next. */
export interface Trail {
  problem: Problem;
  /** The cause at the end of the trail. */
  root: Problem;
  next?: Trail;
  depth: number;
}

export interface Explanation {
  of: Problem;
  trail: Trail;
  others: Trail[];
  /** The cause reaches beyond what took it in, and so is a finding of its own too. */
  standsApart: boolean;
}

/** Everything that follows from one cause. */
export interface CauseGroup {
  id: string;
  trails: Trail[];
  /** The causes behind a `lasting` problem: the way down to each, and what else of its own they hold up. */
  explanations: Explanation[];
}

export function heldUpBy({ subject, involves = [] }: Problem): ClusterObject[] {
  return [subject, ...involves];
}

export function sufferersOf(problem: Problem): ClusterObject[] {
  return [...heldUpBy(problem), ...(problem.showsOn ?? [])];
}

export function identityOf({ code, cause, subject }: Problem): string {
  return `${code}:${cause ?? subject.key}`;
}

function explains(cause: Problem, symptom: Problem): boolean {
  const { stops = 'running' } = cause;
  if (cause === symptom || cause.severity === 'info' || stops === 'nothing')
    return false;
  if (symptom.stops === 'serving') return stops !== 'deleting';
  if (stops === 'serving') return false;
  return (
    stops === 'both' ||
    symptom.stops === 'both' ||
    stops === (symptom.stops ?? 'running')
  );
}

/** Each of a thousand pods says that its Deployment waits for its ReplicaSet, and all of those would wait on each other. */
function withoutRepeatedEchoes(problems: Problem[]): Problem[] {
  const waitOf = ({ code, subject, waitsOn = [] }: Problem) =>
    [code, ...[subject, ...waitsOn].map(({ key }) => key)].join(' ');
  const kept = new Set(
    uniqueBy(
      problems.filter(({ role }) => role === 'echo'),
      waitOf,
    ),
  );
  return problems.filter(
    problem => problem.role !== 'echo' || kept.has(problem),
  );
}

/** A thousand pods that crash alike need not each be followed up to every Service and route. */
const oneOfEachCause = oncePer((problems: Problem[]) =>
  uniqueBy(
    problems,
    problem => `${identityOf(problem)} ${problem.waitsOn?.[0]?.key}`,
  ),
);

/** For each problem, those that wait on it. */
function findDependents(problems: Problem[]): Map<Problem, Problem[]> {
  const byObject = new Map<ClusterObject, Problem[]>();
  for (const problem of problems)
    for (const object of heldUpBy(problem)) append(byObject, object, problem);

  const dependents = new Map<Problem, Problem[]>();
  for (const symptom of problems) {
    const awaited = (symptom.waitsOn ?? []).flatMap(object =>
      symptom.stops === 'serving'
        ? oneOfEachCause(byObject.get(object) ?? [])
        : byObject.get(object) ?? [],
    );
    for (const cause of unique(awaited))
      if (explains(cause, symptom)) append(dependents, cause, symptom);
  }
  return dependents;
}

export function problemsAlong(trail: Trail | undefined): Problem[] {
  const problems: Problem[] = [];
  for (let step = trail; step; step = step.next) problems.push(step.problem);
  return problems;
}

/**
 * Walks from a cause up through all that waits on it. A `lasting` problem ends the walk, and is returned apart.
 * Of two ways up the later one is kept, so that a release which holds both a claim and its workload leads through the workload.
 */
function climb(root: Problem, dependents: Map<Problem, Problem[]>) {
  const trails = new Map<Problem, Trail>([
    [root, { problem: root, root, depth: 0 }],
  ]);
  const takers = new Map<Problem, Trail>();
  const isLonger = (way: Trail, known: Trail | undefined) =>
    way.depth > (known?.depth ?? -1);
  for (const trail of trails.values()) {
    for (const problem of dependents.get(trail.problem) ?? []) {
      if (problem === root) continue;
      const known = trails.get(problem);
      if (problem.role === 'lasting') {
        if (isLonger(trail, takers.get(problem))) takers.set(problem, trail);
      } else if (!known) {
        trails.set(problem, {
          problem,
          root,
          next: trail,
          depth: trail.depth + 1,
        });
      } else if (
        isLonger(trail, known.next) &&
        !problemsAlong(trail).includes(problem)
      ) {
        known.next = trail;
        known.depth = trail.depth + 1;
      }
    }
  }
  // What lies above a trail that took a longer way has moved up with it.
  for (const trail of trails.values())
    trail.depth = problemsAlong(trail).length - 1;
  return { trails: [...trails.values()], takers };
}

/** Sorts problems into one group for each cause. The problems must come in a fixed order. */
export function foldProblems(
  seen: Problem[],
  graph: ClusterGraph,
): CauseGroup[] {
  const problems = withoutRepeatedEchoes(seen);
  const dependents = findDependents(problems);
  const explained = new Set([...dependents.values()].flat());
  const climbs = new Map<Problem, ReturnType<typeof climb>>();
  const reached = new Set<Problem>();
  const startAt = (root: Problem) => {
    const result = climb(root, dependents);
    if (
      root.role === 'latent' &&
      result.trails.length + result.takers.size === 1
    )
      return;
    climbs.set(root, result);
    for (const { problem } of result.trails) reached.add(problem);
  };

  const canStand = problems.filter(({ role }) => role !== 'echo');
  for (const problem of canStand)
    if (problem.role === 'lasting' || !explained.has(problem)) startAt(problem);
  // What is left waits only on echoes, or in a circle. Those that wait on none of the others go first.
  const left = canStand.filter(
    problem => !reached.has(problem) && explained.has(problem),
  );
  const waitsOnLeft = new Set(
    left.flatMap(problem =>
      climb(problem, dependents)
        .trails.slice(1)
        .map(trail => trail.problem),
    ),
  );
  for (const problem of left) if (!waitsOnLeft.has(problem)) startAt(problem);
  for (const problem of left) if (!reached.has(problem)) startAt(problem);

  const groups = new Map<string, CauseGroup>();
  const groupOf = (root: Problem) => {
    const id = identityOf(root);
    const group = groups.get(id) ?? { id, trails: [], explanations: [] };
    groups.set(id, group);
    return group;
  };
  for (const [root, { trails, takers }] of climbs) {
    const shares = (root.role === 'lasting' ? [] : [...takers]).map(
      ([taker, trail]) => ({
        of: taker,
        trail,
        others: trails.filter(({ problem }) =>
          belongsWith(graph, taker, problem.subject),
        ),
      }),
    );
    // A victim never heads another's chain, so a cause is taken in whole or it stands.
    const taken = new Set(shares.flatMap(({ others }) => others));
    const standsApart = taken.size < trails.length;
    for (const share of shares)
      groupOf(share.of).explanations.push({ ...share, standsApart });
    if (!standsApart) continue;
    const group = groupOf(root);
    for (const trail of trails) group.trails.push(trail);
  }
  return [...groups.values()].sort((a, b) => compareText(a.id, b.id));
}

/** Every problem of the group, those that it has taken in too. */
export const problemsOf = oncePer(
  ({ trails, explanations }: CauseGroup): readonly Problem[] =>
    unique(
      [...trails, ...explanations.flatMap(({ others }) => others)].map(
        ({ problem }) => problem,
      ),
    ),
);
