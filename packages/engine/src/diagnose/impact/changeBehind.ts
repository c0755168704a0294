import { shortRevision } from '../../cluster/changes/commitOf';
import {
  change,
  differencesBetween,
} from '../../cluster/changes/differencesBetween';
import { releaseDifferences } from '../../cluster/changes/releaseDifferences';
import { type Revision, revisionsOf } from '../../cluster/changes/revisionsOf';
import {
  lastGoodRevisionOf,
  standingsKeyOf,
} from '../../cluster/changes/standings';
import {
  appliedCommitOf,
  syncsOf,
  wantedCommitOf,
} from '../../cluster/changes/syncsOf';
import { templateDifferences } from '../../cluster/changes/templateDifferences';
import type { RuleContext } from '../../cluster/graph/RuleContext';
import { cronJobOf } from '../../cluster/graph/workloadLinks';
import { Application } from '../../cluster/kinds/argo/Application';
import { HelmRelease } from '../../cluster/kinds/flux/HelmRelease';
import { Kustomization } from '../../cluster/kinds/flux/Kustomization';
import { historyOf } from '../../cluster/kinds/flux/releaseIdentityOf';
import { DaemonSet } from '../../cluster/kinds/workloads/DaemonSet';
import { Job } from '../../cluster/kinds/workloads/Job';
import { isLivePod, isReadyPod, Pod } from '../../cluster/kinds/workloads/Pod';
import { ReplicaSet } from '../../cluster/kinds/workloads/ReplicaSet';
import { StatefulSet } from '../../cluster/kinds/workloads/StatefulSet';
import {
  isRolling,
  podSpecOf,
  type Rolling,
} from '../../cluster/kinds/workloads/workloadKinds';
import type { ClusterObject } from '../../model/ClusterObject';
import type { Evidence } from '../../model/Finding';
import type { Finding } from '../../model/Finding';
import { falseCondition, trueCondition } from '../../model/util/conditions';
import { oncePerPair } from '../../model/util/oncePer';
import { byNewest, DAY, isYounger, timeOf } from '../../model/util/time';
import { fact } from '../rule/evidence';

/** A rollout without a readiness probe ends at once, so a recent one is a suspect even after it has ended. */
const RECENT = DAY;
const MAX_IN_SUMMARY = 3;

export interface ChangeBehind {
  sentence: string;
  evidence: Evidence[];
  advice: string;
  actions: Finding['actions'];
}

interface Comparison {
  differences: string[];
  /** The earlier one is known to have worked. */
  wasGood: boolean;
  /** Set where it can be rolled back. */
  workload?: Rolling;
}

/** For the revision of `workload` that `isFailing` picks, if that is its newest. */
function ofRollout(
  workload: ClusterObject,
  isFailing: (revision: Revision) => boolean,
  context: RuleContext,
): Comparison | undefined {
  const revisions = revisionsOf(context.graph, workload);
  const [newest] = revisions;
  const earlier =
    newest && isFailing(newest) && lastGoodRevisionOf(workload, context);
  if (!earlier) return undefined;
  const standing = context.observations.revisions?.get(
    standingsKeyOf(workload),
  )?.[newest.holder.uid ?? ''];
  const isSuspect =
    earlier.pods.length > 0 ||
    (ReplicaSet.is(earlier.holder) && earlier.holder.status.readyReplicas) ||
    (StatefulSet.is(workload) &&
      workload.status.currentRevision === earlier.holder.name) ||
    standing === 'unwell' ||
    isYounger(newest.holder.creationTimestamp, RECENT, context.now) ||
    falseCondition(workload, 'Progressing');
  const wouldWork = earlier.pods.length === 0 || earlier.pods.some(isReadyPod);
  return isSuspect
    ? {
        differences: templateDifferences(earlier.template, newest.template),
        wasGood: earlier.wasGood,
        workload:
          isRolling(workload) && workload.owners.length === 0 && wouldWork
            ? workload
            : undefined,
      }
    : undefined;
}

function ofSet(
  set: StatefulSet | DaemonSet,
  context: RuleContext,
): Comparison | undefined {
  const { graph } = context;
  const pods = graph
    .targetsOf(set, 'owns')
    .filter(Pod.is)
    .filter(isLivePod)
    .sort(byNewest);
  const failing = pods.find(pod => !isReadyPod(pod)) ?? pods[0];
  if (!failing) return undefined;
  if (revisionsOf(graph, set).length > 1)
    return ofRollout(set, revision => revision.pods.includes(failing), context);
  const hashOf = ({ labels }: ClusterObject) =>
    labels['controller-revision-hash'];
  const serving = pods
    .slice(pods.indexOf(failing))
    .find(pod => isReadyPod(pod) && hashOf(pod) !== hashOf(failing));
  // Each pod has volumes of its own, which are no change.
  return (
    serving && {
      differences: differencesBetween(
        { ...serving.spec, volumes: [] },
        { ...failing.spec, volumes: [] },
      ),
      wasGood: true,
    }
  );
}

function ofRun(job: Job, { graph }: RuleContext): Comparison | undefined {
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
      differences: differencesBetween(
        podSpecOf(success) ?? {},
        podSpecOf(job) ?? {},
      ),
      wasGood: true,
    }
  );
}

function ofRelease(release: HelmRelease): Comparison | undefined {
  const history = historyOf(release);
  const failed = history.find(({ status }) => status === 'failed');
  const working = history.find(
    ({ status = '', version = 0 }) =>
      ['deployed', 'superseded'].includes(status) &&
      version < (failed?.version ?? 0),
  );
  return (
    failed &&
    working && {
      differences: releaseDifferences(working, failed),
      wasGood: true,
    }
  );
}

function ofSync(
  root: Application | Kustomization,
  { graph }: RuleContext,
): Comparison | undefined {
  const good = Application.is(root)
    ? syncsOf(graph, root).find(({ failed }) => !failed)?.commit
    : appliedCommitOf(graph, root);
  const failing = wantedCommitOf(graph, root);
  return (
    good &&
    failing && {
      differences: change(
        'the source',
        shortRevision(good.id),
        shortRevision(failing.id),
      ),
      wasGood: true,
    }
  );
}

function compare(
  maker: ClusterObject,
  context: RuleContext,
): Comparison | undefined {
  if (ReplicaSet.is(maker)) {
    const [owner] = context.graph.sourcesOf(maker, 'owns');
    return owner && ofRollout(owner, ({ holder }) => holder === maker, context);
  }
  if (Job.is(maker)) return ofRun(maker, context);
  if (HelmRelease.is(maker)) return ofRelease(maker);
  if (Application.is(maker) || Kustomization.is(maker))
    return ofSync(maker, context);
  return StatefulSet.is(maker) || DaemonSet.is(maker)
    ? ofSet(maker, context)
    : undefined;
}

function describe(comparison: Comparison | undefined): Partial<ChangeBehind> {
  const { differences = [], wasGood, workload } = comparison ?? {};
  if (differences.length === 0) return {};
  const earlier = wasGood ? 'the last good one' : 'the one before';
  const more = differences.length > MAX_IN_SUMMARY ? '; and more' : '';
  return {
    sentence: `Unlike ${earlier}, this revision ${differences
      .slice(0, MAX_IN_SUMMARY)
      .join('; ')}${more}.`,
    evidence: more
      ? fact(
          'What changed',
          `This revision ${differences.join('; ').replaceAll('`', '')}.`,
        )
      : [],
    advice: `If that change is the cause, ${
      workload ? 'roll back, and ' : ''
    }revert it at its source.`,
    actions: workload ? [{ action: 'rollback', target: workload }] : [],
  };
}

const changeOf = oncePerPair((context: RuleContext, maker: ClusterObject) =>
  describe(compare(maker, context)),
);

/** What sets a failing revision apart. `maker` is what creates its pods, or the GitOps object that fails to apply it. */
export function changeBehind(
  maker: ClusterObject | undefined,
  context: RuleContext,
): Partial<ChangeBehind> {
  return maker ? changeOf(context, maker) : {};
}
