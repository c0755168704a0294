import { cascadeOf } from '../cluster/cascade';
import type { ClusterGraph } from '../cluster/graph/ClusterGraph';
import { inventoryOf, isGitOpsRoot } from '../cluster/graph/inventoryOf';
import { TEARDOWN_ANNOTATION } from '../cluster/health/healthOfMembers';
import { Event } from '../cluster/kinds/core/Event';
import { Namespace } from '../cluster/kinds/core/Namespace';
import { named } from '../cluster/kinds/named';
import { isWorkload } from '../cluster/kinds/workloads/workloadKinds';
import { isMarkedSince, returnedSince } from '../cluster/returnedSince';
import { EvaluationView } from '../diagnose/EvaluationView';
import {
  isDecommissioning,
  isStillToGo,
} from '../diagnose/deletion/decommissionMark';
import { waitOf } from '../diagnose/deletion/waitOf';
import { CauseGroup, problemsOf } from '../diagnose/rule/foldProblems';
import type { ClusterObject } from '../model/ClusterObject';
import type {
  DeletionPhase,
  DeletionSummary,
  RemainingMember,
} from '../model/ComponentReport';
import { type Ref, toRef } from '../model/Ref';
import { Removal } from '../model/Removal';
import { compareText, isDefined, reachable } from '../model/util/collections';
import { oncePer } from '../model/util/oncePer';
import { earliest } from '../model/util/time';
import {
  describeDeleted,
  isLeftOverFrom,
  remainsOf,
  tookAllHere,
} from './describeDeleted';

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

const blockedBy = oncePer(
  (group: CauseGroup) =>
    new Set(
      problemsOf(group)
        .filter(({ stops }) => stops === 'deleting')
        .flatMap(({ subject, involves = [] }) => [
          subject,
          ...involves.filter(({ deletionTimestamp }) => deletionTimestamp),
        ]),
    ),
);

function isBlocked(evaluation: EvaluationView, object: ClusterObject): boolean {
  return evaluation
    .causesOf(object)
    .some(group => blockedBy(group).has(object));
}

/** A rollout, a scale-down or a history limit at work is no deletion, unless it is stuck. */
function startsDeletion(
  evaluation: EvaluationView,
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
  evaluation: EvaluationView,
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
  evaluation: EvaluationView,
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

/** A teardown's Job comes and goes while nothing of the component has. */
function isTeardownRun(graph: ClusterGraph, object: ClusterObject): boolean {
  return graph
    .ownersOf(object)
    .some(({ annotations }) => annotations[TEARDOWN_ANNOTATION] === 'true');
}

/** The members that a decommission is about. Where workloads live on in other namespaces or under other roots, it is only a part. */
function decommissionedAmong(
  members: Set<ClusterObject>,
  marked: ClusterObject[],
  graph: ClusterGraph,
  isRemains: (member: ClusterObject) => boolean,
): Set<ClusterObject> {
  const held = reachable(marked, one =>
    graph.targetsOf(one, 'owns', 'manages', 'mounts', 'binds'),
  );
  const homes = new Set(
    [...held]
      .flatMap(one => (isGitOpsRoot(one) ? inventoryOf(graph, one) : [one]))
      .map(({ namespace }) => namespace),
  );
  const isInPart = (member: ClusterObject) =>
    held.has(member) ||
    (!isGitOpsRoot(member) &&
      member.namespace !== undefined &&
      homes.has(member.namespace));
  return [...members].some(
    member =>
      (isWorkload(member) || isGitOpsRoot(member)) &&
      !isInPart(member) &&
      !isRemains(member) &&
      !member.deletionTimestamp,
  )
    ? new Set([...members].filter(isInPart))
    : members;
}

interface Knowledge {
  /** The last summary. Only it knows what is gone. */
  previous?: DeletionSummary;
  /** Nothing is called deleted unless the read was. */
  complete: boolean;
  /** Newest first. */
  removals?: readonly Removal[];
}

/** The deletion phase of a component, from all its members. */
export function summarizeDeletion(
  evaluation: EvaluationView,
  members: Set<ClusterObject>,
  { removals = [], ...known }: Knowledge,
): DeletionSummary {
  const undone = removals
    .filter(
      removal =>
        known.previous?.undone?.includes(removal.operationId) ||
        returnedSince(removal, evaluation.context).length > 0,
    )
    .map(({ operationId }) => operationId);
  const summary = summarizePhase(evaluation, members, {
    ...known,
    removals,
    undone,
  });
  return undone.length > 0 ? { ...summary, undone } : summary;
}

function summarizePhase(
  evaluation: EvaluationView,
  members: Set<ClusterObject>,
  {
    previous,
    complete,
    removals = [],
    undone,
  }: Knowledge & { undone: string[] },
): DeletionSummary {
  const { context } = evaluation;
  const { graph } = context;
  const isRemains = remainsOf(removals, context);
  const proofs = removals.filter(removal =>
    tookAllHere(removal, previous, context),
  );
  // If it has been back, whoever removed it before is not who removed it last.
  const deleted = () =>
    describeDeleted(context, members, {
      previous,
      removals,
      last: proofs
        .slice(0, 1)
        .find(({ operationId }) => !undone.includes(operationId)),
    });
  const wasGoing = previous?.whole && previous.phase !== 'active';
  const deletion = proofs[0] ?? { at: previous?.deletedAt };

  if (
    [...members].every(
      member =>
        (isRemains(member) || isLeftOverFrom(deletion, member, context)) &&
        !member.deletionTimestamp,
    ) &&
    (wasGoing || proofs.length > 0)
  ) {
    const survivors = new Set(
      [...(previous ? survivorsOf(graph, previous) : [])].filter(
        one => !isRemains(one),
      ),
    );
    if (survivors.size > 0)
      return {
        ...summarize(
          evaluation,
          [...survivors],
          survivors,
          true,
          previous?.counts.total,
        ),
        since: previous?.since,
      };
    return complete ? deleted() : previous ?? noDeletion;
  }

  const marked = [...members].filter(member =>
    isDecommissioning(member, context),
  );
  const back = removals.filter(
    removal => returnedSince(removal, context).length > 0,
  );
  if (
    marked.some(member => back.every(removal => isMarkedSince(member, removal)))
  ) {
    const part = decommissionedAmong(members, marked, graph, isRemains);
    const whole = part === members;
    const left = [...part].filter(
      member =>
        isStillToGo(member, context) &&
        !isRemains(member) &&
        !isTeardownRun(graph, member),
    );
    if (left.length === 0 && whole && complete) return deleted();
    if (left.length > 0 || whole)
      return summarize(
        evaluation,
        left,
        part,
        whole,
        isUnderWay(previous?.phase) || wasGoing ? previous?.counts.total : 0,
      );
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
  evaluation: EvaluationView,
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
