import type { ClusterGraph } from '../../cluster/graph/ClusterGraph';
import { clustersWithObjects } from '../../cluster/graph/clustersWithObjects';
import { contextOf } from '../../cluster/graph/contextOf';
import { defineIndex } from '../../cluster/graph/defineIndex';
import { isGitOpsRoot } from '../../cluster/graph/destinations';
import { linkedTo } from '../../cluster/graph/followLinks';
import { namesListedBy } from '../../cluster/graph/inventoryOf';
import type { RuleContext } from '../../cluster/graph/RuleContext';
import { isOnLostNode, servingPodsOf } from '../../cluster/graph/workloadLinks';
import { isSettingsOnly } from '../../cluster/health/conventions/isSettingsOnly';
import { isSupersededRun } from '../../cluster/health/isSupersededRun';
import { objectHealth } from '../../cluster/health/objectHealth';
import { Application } from '../../cluster/kinds/argo/Application';
import { helmRecords } from '../../cluster/kinds/core/Secret';
import { HelmRelease } from '../../cluster/kinds/flux/HelmRelease';
import { Kustomization } from '../../cluster/kinds/flux/Kustomization';
import { isCustomKind } from '../../cluster/kinds/knownKinds';
import { containersOf } from '../../cluster/kinds/workloads/containersOf';
import { CronJob } from '../../cluster/kinds/workloads/CronJob';
import { Deployment } from '../../cluster/kinds/workloads/Deployment';
import { Job } from '../../cluster/kinds/workloads/Job';
import { isReadyPod, Pod } from '../../cluster/kinds/workloads/Pod';
import {
  isScaledToZero,
  isTemplated,
  isWorkload,
} from '../../cluster/kinds/workloads/workloadKinds';
import { plainReleaseAt } from '../../cluster/plainReleasesIn';
import { EvaluationView } from '../../diagnose/EvaluationView';
import {
  finishedAt,
  newestFirst,
  runsOf,
} from '../../diagnose/jobs/jobHistory';
import type { ClusterObject } from '../../model/ClusterObject';
import { keyWithinCluster, kindKey, type Ref } from '../../model/Ref';
import type { Recovery, Suffering } from '../../model/Suffering';
import { trueCondition } from '../../model/util/conditions';
import { latest, timeOf } from '../../model/util/time';
import { generateNameOf } from './lastingRefOf';

const well: Recovery = { state: 'well' };
const removed: Recovery = { state: 'removed' };
const unproven = (why: string): Recovery => ({ state: 'unproven', why });

/** Helm does not put back a Job that has run. */
const rootsByMember = defineIndex(
  root =>
    root.deletionTimestamp
      ? undefined
      : namesListedBy(root)
          .filter(ref => !HelmRelease.is(root) || ref.kind !== Job.kind)
          .map(keyWithinCluster),
  [Application, HelmRelease, Kustomization],
);

function isWanted(graph: ClusterGraph, ref: Ref): boolean {
  return clustersWithObjects(graph).some(home =>
    rootsByMember(home, keyWithinCluster(ref)).some(
      root => graph.destinationOf(root) === graph,
    ),
  );
}

function ofPlainRelease(graph: ClusterGraph, ref: Ref): Recovery {
  if (!graph.wasRead(helmRecords, ref.namespace))
    return unproven('cannot be checked, because Helm’s records were not read');
  const status = plainReleaseAt(graph, `${ref.namespace}/${ref.name}`)
    ?.revisions[0]?.status;
  if (!status || status === 'uninstalled') return removed;
  return status === 'deployed' ? well : unproven('is not deployed');
}

function ofSchedule(
  graph: ClusterGraph,
  cronJob: CronJob,
  since: string,
): Recovery {
  const runs = runsOf(graph, cronJob);
  const { lastSuccessfulTime, lastScheduleTime } = cronJob.status;
  const isRunning = runs.some(run => !finishedAt(run));
  const succeededAt = timeOf(
    latest([
      lastSuccessfulTime,
      ...runs.filter(run => trueCondition(run, 'Complete')).map(finishedAt),
    ]),
  );
  // A failed run may have gone already, by its TTL or the history limit.
  const hasFailedSince = !isRunning && succeededAt < timeOf(lastScheduleTime);
  if (succeededAt >= timeOf(since) && !hasFailedSince) return well;
  return cronJob.spec.suspend && !isRunning
    ? removed
    : unproven('has not had a run that succeeded since');
}

function isUp(graph: ClusterGraph, pod: Pod): boolean {
  return isReadyPod(pod) && !isOnLostNode(graph, pod);
}

/** Some pods work, and none of the others has failed yet. */
function isAddingPods(graph: ClusterGraph, object: ClusterObject): boolean {
  const pods = isWorkload(object) ? servingPodsOf(graph, object) : [];
  const starting = pods.filter(pod => !isUp(graph, pod));
  return (
    starting.length < pods.length &&
    starting
      .flatMap(containersOf)
      .every(
        ({ status }) =>
          !status.restartCount && !status.state?.terminated?.exitCode,
      )
  );
}

function wakesByItself(workload: ClusterObject, context: RuleContext): boolean {
  return linkedTo(context.graph, 'scales', workload).some(
    scaler => objectHealth(scaler, context) !== 'suspended',
  );
}

/** Of runs that each have a name of their own, the newest that has ended since then counts, or else one that runs. */
function objectAt(
  graph: ClusterGraph,
  ref: Ref,
  since: string,
): ClusterObject | undefined {
  const generateName = generateNameOf(ref);
  if (!generateName) return graph.find(ref);
  const runs = graph
    .listIn(Job, ref.namespace)
    .filter(job => job.generateName === generateName)
    .sort(newestFirst);
  return (
    runs.find(run => timeOf(finishedAt(run)) >= timeOf(since)) ??
    runs.find(run => !finishedAt(run))
  );
}

/** A workload's own status lags behind its pods, and counts one that is ready between two crashes. */
function ofPods(graph: ClusterGraph, workload: ClusterObject): Recovery {
  if (!graph.wasRead(Pod, workload.namespace))
    return unproven('cannot be checked, because its pods were not read');
  const pods = servingPodsOf(graph, workload);
  if (!pods.every(pod => isUp(graph, pod)))
    return unproven('has a pod that is not ready');
  const failedAt = latest(
    pods
      .flatMap(containersOf)
      .map(({ status }) => status.lastState?.terminated)
      .map(exit => (exit?.exitCode ? exit.finishedAt : undefined)),
  );
  return failedAt ? { state: 'well', failedAt } : well;
}

function ofObject(
  object: ClusterObject,
  { stops, isCore }: Suffering,
  since: string,
  context: RuleContext,
): Recovery {
  const { graph } = context;
  const isAboutRunning = stops === 'running' || stops === 'both';
  const health = objectHealth(object, context);
  if (health === 'deleting') return unproven('has not finished deleting');
  if (CronJob.is(object))
    return isAboutRunning ? ofSchedule(graph, object, since) : well;
  if (isTemplated(object) && isScaledToZero(object))
    return wakesByItself(object, context)
      ? unproven('is only idle, and has not run since')
      : removed;
  if (isCustomKind(object) && health !== 'healthy') {
    if (isSupersededRun(object, context) || isSettingsOnly(object, context))
      return well;
  }
  const isPaused = health === 'suspended' && Deployment.is(object);
  if (health === 'healthy' || isPaused)
    return isWorkload(object) ? ofPods(graph, object) : well;
  if (health === 'progressing' && isGitOpsRoot(object))
    return { state: 'busy', why: 'is being reconciled' };
  if (health === 'progressing')
    return {
      state: isAddingPods(graph, object) ? 'busy' : 'unproven',
      why: 'is still on its way',
    };
  if (health === 'degraded') return unproven('is still failing');
  // A manager is often suspended for a fix by hand, and then what it installed is the proof.
  if (!isAboutRunning || (!isCore && health === 'suspended')) return well;
  return unproven(
    health === 'suspended'
      ? 'is suspended, so nothing shows that it works'
      : 'does not say how it is doing',
  );
}

/**
 * What a scan proves of an object that has suffered since `since`. That no finding names it proves nothing.
 * A `why` follows the object's name: "has a pod that is not ready".
 * @public
 */
export function recoveryOf(
  evaluation: EvaluationView,
  suffering: Suffering,
  since: string,
): Recovery {
  const { ref } = suffering;
  const context = contextOf(evaluation.context, ref);
  const { graph } = context;
  if (kindKey(ref) === kindKey(helmRecords)) return ofPlainRelease(graph, ref);
  const object = objectAt(graph, ref, since);
  // A hub shares a root with its spoke for as long as that deploys there.
  if (ref.cluster && !object) return removed;
  // A broken watch leaves its last copy in the snapshot.
  if (!ref.cluster && !graph.wasRead(ref, ref.namespace))
    return unproven('cannot be read now');
  if (!object)
    return isWanted(graph, ref)
      ? unproven('has gone, but its manager still lists it')
      : removed;
  if (evaluation.errorsOn(object.key).length > 0)
    return unproven('cannot be checked, because a rule fails on it');
  return ofObject(object, suffering, since, context);
}
