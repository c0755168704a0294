import type { ClusterGraph } from '../../cluster/graph/ClusterGraph';
import type { RuleContext } from '../../cluster/graph/RuleContext';
import { cronJobOf } from '../../cluster/graph/workloadLinks';
import { ControllerRevision } from '../../cluster/kinds/workloads/ControllerRevision';
import { DaemonSet } from '../../cluster/kinds/workloads/DaemonSet';
import { Job } from '../../cluster/kinds/workloads/Job';
import { isLivePod, isReadyPod, Pod } from '../../cluster/kinds/workloads/Pod';
import type { PodSpec } from '../../cluster/kinds/workloads/podSpec';
import { ReplicaSet } from '../../cluster/kinds/workloads/ReplicaSet';
import { StatefulSet } from '../../cluster/kinds/workloads/StatefulSet';
import { podSpecOf } from '../../cluster/kinds/workloads/workloadKinds';
import type { ClusterObject } from '../../model/ClusterObject';
import type { Evidence } from '../../model/Finding';
import { falseCondition, trueCondition } from '../../model/util/conditions';
import { oncePerPair } from '../../model/util/oncePer';
import { ageOf, byNewest, DAY, timeOf } from '../../model/util/time';
import { fact } from '../rule/evidence';
import { differencesBetween } from './differencesBetween';

/** A rollout without a readiness probe ends at once, so a recent one is a suspect even after it has ended. */
const RECENT = DAY;
const MAX_IN_SUMMARY = 3;

export interface Change {
  sentence: string;
  evidence: Evidence[];
  advice: string;
}

interface Revisions {
  before?: PodSpec;
  after?: PodSpec;
  /** The earlier one is known to have worked. */
  wasGood: boolean;
}

function numberOf({ annotations, creationTimestamp }: ClusterObject): number {
  return Number(
    annotations['deployment.kubernetes.io/revision'] ??
      timeOf(creationTimestamp),
  );
}

/** The newest revision comes first. */
function replicaSetsOf(
  graph: ClusterGraph,
  owner: ClusterObject,
): ReplicaSet[] {
  return graph
    .targetsOf(owner, 'owns')
    .filter(ReplicaSet.is)
    .sort((a, b) => numberOf(b) - numberOf(a));
}

function ofReplicaSet(
  set: ReplicaSet,
  { graph, now }: RuleContext,
): Revisions | undefined {
  const [owner] = graph.sourcesOf(set, 'owns');
  const [newest, ...earlier] = owner ? replicaSetsOf(graph, owner) : [];
  const serving = earlier.find(({ status }) => status.readyReplicas);
  const isSuspect =
    serving ||
    ageOf(set.creationTimestamp, now) < RECENT ||
    (owner && falseCondition(owner, 'Progressing'));
  return newest === set && isSuspect
    ? {
        before: podSpecOf(serving ?? earlier[0] ?? set),
        after: podSpecOf(set),
        wasGood: Boolean(serving),
      }
    : undefined;
}

function ofSet(
  set: StatefulSet | DaemonSet,
  { graph, now }: RuleContext,
): Revisions | undefined {
  const owned = graph.targetsOf(set, 'owns');
  const pods = owned.filter(Pod.is).filter(isLivePod).sort(byNewest);
  const hashOf = ({ labels }: ClusterObject) =>
    labels['controller-revision-hash'] ?? '';
  const failing = pods.find(pod => !isReadyPod(pod)) ?? pods[0];
  if (!failing) return undefined;
  const serving = pods
    .slice(pods.indexOf(failing))
    .find(pod => isReadyPod(pod) && hashOf(pod) !== hashOf(failing));
  const [newest, ...earlier] = owned
    .filter(ControllerRevision.is)
    .sort((a, b) => (b.spec.revision ?? 0) - (a.spec.revision ?? 0));
  if (newest?.name.endsWith(hashOf(failing)) && earlier.length > 0) {
    const goodName = serving
      ? hashOf(serving)
      : StatefulSet.is(set) && set.status.currentRevision;
    const good = earlier.find(
      ({ name }) => goodName && name.endsWith(goodName),
    );
    return good || ageOf(newest.creationTimestamp, now) < RECENT
      ? {
          before: (good ?? earlier[0]).spec.template?.spec,
          after: newest.spec.template?.spec,
          wasGood: Boolean(good),
        }
      : undefined;
  }
  // Each pod has volumes of its own, which are no change.
  return (
    serving && {
      before: { ...serving.spec, volumes: [] },
      after: { ...failing.spec, volumes: [] },
      wasGood: true,
    }
  );
}

function ofRun(job: Job, { graph }: RuleContext): Revisions | undefined {
  const cronJob = cronJobOf(graph, job);
  const success = (cronJob ? graph.targetsOf(cronJob, 'owns') : [])
    .filter(
      run =>
        trueCondition(run, 'Complete') &&
        timeOf(run.creationTimestamp) < timeOf(job.creationTimestamp),
    )
    .sort(byNewest)
    .at(0);
  return (
    success && {
      before: podSpecOf(success),
      after: podSpecOf(job),
      wasGood: true,
    }
  );
}

function revisionsOf(
  maker: ClusterObject,
  context: RuleContext,
): Revisions | undefined {
  if (ReplicaSet.is(maker)) return ofReplicaSet(maker, context);
  if (Job.is(maker)) return ofRun(maker, context);
  return StatefulSet.is(maker) || DaemonSet.is(maker)
    ? ofSet(maker, context)
    : undefined;
}

function describe(revisions: Revisions | undefined): Partial<Change> {
  const { before, after, wasGood } = revisions ?? {};
  const differences = before && after ? differencesBetween(before, after) : [];
  if (differences.length === 0) return {};
  const earlier = wasGood ? 'the last good one' : 'the one before';
  const more = differences.length > MAX_IN_SUMMARY ? '; and more' : '';
  return {
    sentence: `Unlike ${earlier}, this revision ${differences
      .slice(0, MAX_IN_SUMMARY)
      .join('; ')}${more}.`,
    evidence: fact(
      'What changed',
      `This revision ${differences.join('; ').replaceAll('`', '')}.`,
    ),
    advice: 'If that change is the cause, revert it in Git.',
  };
}

const changeOf = oncePerPair((context: RuleContext, maker: ClusterObject) =>
  describe(revisionsOf(maker, context)),
);

/** What sets a failing revision apart. `maker` is the ReplicaSet, StatefulSet, DaemonSet or Job that creates its pods. */
export function changeBehind(
  maker: ClusterObject | undefined,
  context: RuleContext,
): Partial<Change> {
  return maker ? changeOf(context, maker) : {};
}

export function newestReplicaSetOf(
  graph: ClusterGraph,
  owner: ClusterObject,
): ReplicaSet | undefined {
  return replicaSetsOf(graph, owner).at(0);
}
