import { cascadeOf } from '../cluster/cascade';
import type { ClusterGraph } from '../cluster/graph/ClusterGraph';
import { isGitOpsRoot } from '../cluster/graph/inventoryOf';
import { Event } from '../cluster/kinds/core/Event';
import { Namespace } from '../cluster/kinds/core/Namespace';
import { named } from '../cluster/kinds/named';
import { isWorkload } from '../cluster/kinds/workloads/workloadKinds';
import {
  isDecommissioning,
  isStillToGo,
} from '../diagnose/deletion/decommissionMark';
import { waitOf } from '../diagnose/deletion/waitOf';
import type { Evaluation } from '../diagnose/evaluate';
import { problemsOf } from '../diagnose/rule/foldProblems';
import type { ClusterObject } from '../model/ClusterObject';
import type {
  DeletionPhase,
  DeletionSummary,
  RemainingMember,
} from '../model/ComponentReport';
import { type Ref, toRef } from '../model/Ref';
import {
  compareText,
  isDefined,
  reachable,
  unique,
} from '../model/util/collections';
import { oncePer } from '../model/util/oncePer';
import { earliest } from '../model/util/time';

const MAX_REMAINING = 100;
const stateOrder: readonly RemainingMember['state'][] = [
  'blocked',
  'terminating',
  'waiting',
];

export const noDeletion: DeletionSummary = {
  phase: 'active',
  whole: false,
  counts: { total: 0, gone: 0, blocked: 0, terminating: 0, waiting: 0 },
  remaining: [],
};

const blockedObjects = oncePer(({ causesByObject }: Evaluation) => {
  const problems = unique([...causesByObject.values()].flat())
    .flatMap(problemsOf)
    .filter(({ stops }) => stops === 'deleting');
  return new Set(
    problems.flatMap(({ subject, involves = [] }) => [
      subject,
      ...involves.filter(({ deletionTimestamp }) => deletionTimestamp),
    ]),
  );
});

function isBlocked(evaluation: Evaluation, object: ClusterObject): boolean {
  return blockedObjects(evaluation).has(object);
}

/** A rollout, a scale-down or a history limit at work is no deletion, unless it is stuck. */
function startsDeletion(
  evaluation: Evaluation,
  object: ClusterObject,
): boolean {
  if (!object.deletionTimestamp || Event.is(object)) return false;
  return (
    !isWorkload(object) ||
    object.owners.length === 0 ||
    isBlocked(evaluation, object)
  );
}

function describeRemaining(
  evaluation: Evaluation,
  object: ClusterObject,
  doomed: Set<ClusterObject>,
): RemainingMember {
  const graph = evaluation.context.graph.of(object);
  const ref = toRef(object);
  if (object.deletionTimestamp) {
    return {
      ref,
      state: isBlocked(evaluation, object) ? 'blocked' : 'terminating',
      waitsFor: waitOf(graph, object),
    };
  }
  const parent = graph
    .sourcesOf(object, 'owns', 'manages')
    .find(candidate => doomed.has(candidate));
  if (!parent)
    return {
      ref,
      state: 'waiting',
      waitsFor: graph.get(Namespace, undefined, object.namespace)
        ?.deletionTimestamp
        ? 'Goes with its namespace.'
        : 'Has not been asked to go.',
    };
  return {
    ref,
    state: 'waiting',
    waitsFor: isGitOpsRoot(parent)
      ? `Stays until ${named(parent)} gets to it.`
      : `Goes with ${named(parent)}.`,
  };
}

function summarize(
  evaluation: Evaluation,
  going: ClusterObject[],
  doomed: Set<ClusterObject>,
  whole: boolean,
  earlierTotal = 0,
): DeletionSummary {
  const remaining = [...going]
    .sort((a, b) => compareText(a.key, b.key))
    .map(object => describeRemaining(evaluation, object, doomed))
    .sort((a, b) => stateOrder.indexOf(a.state) - stateOrder.indexOf(b.state));
  const count = (state: RemainingMember['state']) =>
    remaining.filter(member => member.state === state).length;
  const isHeldFromOutside = [...doomed].some(
    object => Namespace.is(object) && isBlocked(evaluation, object),
  );
  const total = Math.max(earlierTotal, remaining.length);
  return {
    phase: count('blocked') > 0 || isHeldFromOutside ? 'blocked' : 'deleting',
    whole,
    since: earliest([...doomed].map(object => object.deletionTimestamp)),
    counts: {
      total,
      gone: total - remaining.length,
      blocked: count('blocked'),
      terminating: count('terminating'),
      waiting: count('waiting'),
    },
    remaining: remaining.slice(0, MAX_REMAINING),
  };
}

function isWholeDeletion(
  graph: ClusterGraph,
  members: Set<ClusterObject>,
  doomed: Set<ClusterObject>,
): boolean {
  const tops = [...members].filter(
    member =>
      !graph
        .sourcesOf(member, 'owns', 'manages', 'binds')
        .some(parent => members.has(parent)),
  );
  const roots = tops.filter(isGitOpsRoot);
  return (roots.length > 0 ? roots : tops).every(top => doomed.has(top));
}

/** Once the root has gone nothing may select its members any more, and they must not pass for deleted. */
function survivorsOf(
  graph: ClusterGraph,
  previous: DeletionSummary,
): Set<ClusterObject> {
  const left = new Set(
    previous.remaining.map(({ ref }) => graph.find(ref)).filter(isDefined),
  );
  const isAdopted = (object: ClusterObject) =>
    graph.sourcesOf(object, 'owns', 'manages').length > 0;
  return reachable(
    [...left].filter(object => !isAdopted(object)),
    object => cascadeOf(graph, object),
  );
}

function isUnderWay(phase: DeletionPhase | undefined): boolean {
  return phase === 'deleting' || phase === 'blocked';
}

/**
 * The deletion phase of a component, from all its members. `previous` is the last summary: only it knows what is gone.
 * Nothing is called deleted unless the read was `complete`.
 */
export function summarizeDeletion(
  evaluation: Evaluation,
  members: Set<ClusterObject>,
  { previous, complete }: { previous?: DeletionSummary; complete: boolean },
): DeletionSummary {
  const { graph } = evaluation.context;
  if (members.size === 0) {
    if (!previous?.whole || previous.phase === 'active') return noDeletion;
    const survivors = survivorsOf(graph, previous);
    if (survivors.size > 0) {
      const summary = summarize(
        evaluation,
        [...survivors],
        survivors,
        true,
        previous.counts.total,
      );
      return { ...summary, since: previous.since };
    }
    if (!complete) return previous;
    const { total } = previous.counts;
    return {
      ...noDeletion,
      phase: 'deleted',
      whole: true,
      since: previous.since,
      counts: { ...noDeletion.counts, total, gone: total },
    };
  }

  if (
    [...members].some(member => isDecommissioning(member, evaluation.context))
  ) {
    const left = [...members].filter(member =>
      isStillToGo(member, evaluation.context),
    );
    const summary = summarize(
      evaluation,
      left,
      members,
      true,
      previous?.whole ? previous.counts.total : 0,
    );
    return {
      ...summary,
      phase: left.length === 0 && complete ? 'deleted' : summary.phase,
    };
  }

  const starts = [...members].filter(member =>
    startsDeletion(evaluation, member),
  );
  const doomed = reachable(starts, object =>
    cascadeOf(graph, object).filter(child => members.has(child)),
  );
  for (const member of members) {
    const namespace = graph
      .of(member)
      .get(Namespace, undefined, member.namespace);
    if (namespace?.deletionTimestamp) doomed.add(member).add(namespace);
  }
  const going = [...doomed].filter(object => members.has(object));
  if (going.length === 0) return noDeletion;
  const earlierTotal = isUnderWay(previous?.phase) ? previous?.counts.total : 0;
  return summarize(
    evaluation,
    going,
    doomed,
    isWholeDeletion(graph, members, doomed),
    earlierTotal,
  );
}

/** The same for each object at the top of a deletion. */
export function summarizeRootDeletions(
  evaluation: Evaluation,
): (DeletionSummary & { root: Ref })[] {
  const { graph } = evaluation.context;
  const cascades = graph.objects
    .filter(object => startsDeletion(evaluation, object))
    .map(root => ({
      root,
      doomed: reachable([root], object => cascadeOf(graph, object)),
    }))
    .sort((a, b) => b.doomed.size - a.doomed.size);
  const covered = new Set<ClusterObject>();
  return cascades.flatMap(({ root, doomed }) => {
    if (covered.has(root)) return [];
    for (const object of doomed) covered.add(object);
    return [
      {
        root: toRef(root),
        ...summarize(evaluation, [...doomed], doomed, true),
      },
    ];
  });
}
