import { commitOf } from '../../cluster/changes/commitOf';
import { revisionsOf } from '../../cluster/changes/revisionsOf';
import { appliedCommitOf } from '../../cluster/changes/syncsOf';
import { ClusterGraph } from '../../cluster/graph/ClusterGraph';
import {
  type GitOpsRoot,
  isGitOpsRoot,
} from '../../cluster/graph/destinations';
import {
  isReconciled,
  isSuspended,
  pauseFieldOf,
  pauseOf,
} from '../../cluster/health/gitops/Reconciled';
import { TEARDOWN_ANNOTATION } from '../../cluster/health/healthOfMembers';
import { Application, sourcesOf } from '../../cluster/kinds/argo/Application';
import { isFluxSource } from '../../cluster/kinds/flux/FluxSource';
import { HelmRelease } from '../../cluster/kinds/flux/HelmRelease';
import { historyOf } from '../../cluster/kinds/flux/releaseIdentityOf';
import { workingRevisionOf } from '../../cluster/kinds/flux/remediation';
import { PersistentVolume } from '../../cluster/kinds/storage/PersistentVolume';
import { PersistentVolumeClaim } from '../../cluster/kinds/storage/PersistentVolumeClaim';
import { containersOf } from '../../cluster/kinds/workloads/containersOf';
import { CronJob } from '../../cluster/kinds/workloads/CronJob';
import { DaemonSet } from '../../cluster/kinds/workloads/DaemonSet';
import { Job } from '../../cluster/kinds/workloads/Job';
import {
  isFinishedPod,
  isLivePod,
  Pod,
} from '../../cluster/kinds/workloads/Pod';
import { ReplicaSet } from '../../cluster/kinds/workloads/ReplicaSet';
import {
  imagesIn,
  isRolling,
  isScaledToZero,
  isTemplated,
  isWorkload,
  podSpecOf,
  strategyOf,
  wantedPodsOf,
} from '../../cluster/kinds/workloads/workloadKinds';
import type { ClusterObject } from '../../model/ClusterObject';
import type { Action } from '../../model/Finding';
import type { RunningObject } from '../../model/RunningObject';
import { counted } from '../../model/util/wording';

type Facts = Pick<
  RunningObject,
  'state' | 'ready' | 'restarts' | 'images' | 'chart' | 'commit'
>;

function ofPod(pod: Pod): Facts {
  const containers = containersOf(pod);
  const lasting = containers.filter(({ role }) => role !== 'init');
  const reason = containers
    .map(
      ({ status: { state } }) =>
        state?.waiting?.reason ??
        (state?.terminated?.exitCode ? state.terminated.reason : undefined),
    )
    .find(Boolean);
  return {
    state: pod.status.reason ?? reason ?? pod.status.phase,
    ready: isFinishedPod(pod)
      ? undefined
      : {
          count: lasting.filter(({ status }) => status.ready).length,
          wanted: lasting.length || (pod.spec.containers?.length ?? 0),
        },
    restarts:
      containers.reduce(
        (sum, { status }) => sum + (status.restartCount ?? 0),
        0,
      ) || undefined,
    images: imagesIn(pod.spec),
  };
}

function ofWorkload(workload: ClusterObject, graph: ClusterGraph): Facts {
  const facts = {
    images: imagesIn(podSpecOf(workload)),
    chart:
      workload.owners.length === 0
        ? workload.labels['helm.sh/chart']
        : undefined,
  };
  if (CronJob.is(workload)) return { ...facts, state: workload.spec.schedule };
  if (!isTemplated(workload) || Job.is(workload)) return facts;
  const [newest, ...earlier] = ReplicaSet.is(workload)
    ? []
    : revisionsOf(graph, workload);
  const number = ReplicaSet.is(workload)
    ? workload.annotations['deployment.kubernetes.io/revision']
    : newest?.number;
  const count = DaemonSet.is(workload)
    ? workload.status.numberReady
    : workload.status.readyReplicas;
  // Otherwise the old pods would pass for the new image's.
  const old = earlier.flatMap(({ pods }) => pods).length;
  return {
    ...facts,
    state: number
      ? `revision ${number}${
          old > 0 ? `, ${counted(old, 'old pod')} left` : ''
        }`
      : undefined,
    ready: { count: count ?? 0, wanted: wantedPodsOf(workload) },
  };
}

function ofRoot(root: GitOpsRoot, graph: ClusterGraph): Facts {
  if (HelmRelease.is(root)) {
    const [newest] = historyOf(root);
    const { chartName, chartVersion } = workingRevisionOf(root) ?? newest ?? {};
    return {
      chart: chartName && `${chartName}-${chartVersion}`,
      state: newest && `revision ${newest.version} ${newest.status}`,
    };
  }
  const commit = appliedCommitOf(graph, root);
  if (!Application.is(root)) return { commit };
  const sources = sourcesOf(root);
  const chart = sources.find(one => one.chart);
  const isChartAlone = chart && sources.length === 1;
  return {
    state: root.status.sync?.status,
    chart:
      chart &&
      `${chart.chart}-${(isChartAlone && commit?.id) || chart.targetRevision}`,
    commit: isChartAlone ? undefined : commit,
  };
}

/** What the tree says of an object, beside its name and its health. */
export function describeObject(
  object: ClusterObject,
  graph: ClusterGraph,
): Facts {
  if (Pod.is(object)) return ofPod(object);
  if (isWorkload(object)) return ofWorkload(object, graph);
  if (isGitOpsRoot(object)) return ofRoot(object, graph);
  if (isFluxSource(object))
    return {
      commit: commitOf(object.status.artifact?.revision, object.spec.url),
    };
  if (PersistentVolumeClaim.is(object)) return { state: object.status.phase };
  if (!PersistentVolume.is(object)) return {};
  const { capacity, persistentVolumeReclaimPolicy: policy } = object.spec;
  return {
    state:
      [capacity?.storage, policy && `reclaim policy ${policy}`]
        .filter(Boolean)
        .join(', ') || undefined,
  };
}

/** Whether the plan has a blocker is known only once it is made. */
export function actionsOn(
  object: ClusterObject,
  graph: ClusterGraph,
): Action[] {
  if (
    object.deletionTimestamp ||
    object.annotations[TEARDOWN_ANNOTATION] === 'true'
  )
    return [];
  if (pauseFieldOf(object)) return ['resume'];
  if (isReconciled(object))
    return [isSuspended(object) || pauseOf(object) ? 'resume' : 'reconcile'];
  if (Pod.is(object))
    return isLivePod(object) &&
      graph
        .sourcesOf(object, 'owns')
        .some(owner => isTemplated(owner) && !Job.is(owner))
      ? ['delete-pod']
      : [];
  if (!isRolling(object) || strategyOf(object).type === 'OnDelete') return [];
  return [
    ...(isScaledToZero(object) ? [] : ['restart' as const]),
    ...(object.owners.length === 0 && revisionsOf(graph, object).length > 1
      ? ['rollback' as const]
      : []),
  ];
}
