import type { ClusterObject, Condition } from '../../../model/ClusterObject';
import type { JobPhase } from '../../../model/ComponentReport';
import { trueCondition } from '../../../model/util/conditions';
import { isOlder, MINUTE, SECOND } from '../../../model/util/time';
import { containersOf } from './containersOf';
import type { Job } from './Job';
import type { Pod } from './Pod';

const DEFAULT_GRACE_SECONDS = 30;
/** How long past its pods' grace period a Job may take to stop. */
const STOPPING_MARGIN = 2 * MINUTE;

/** @public */
export interface JobState {
  phase: JobPhase;
  /** Complete and failed are both final: whoever waits for only one of them waits for ever on the other. */
  terminal: boolean;
  /** The condition that decided the phase. */
  condition?: Condition;
}

function hasStarted(pod: Pod): boolean {
  return (
    ['Running', 'Succeeded', 'Failed'].includes(pod.status.phase ?? '') ||
    containersOf(pod).some(({ status }) => status.restartCount)
  );
}

function activePhase(job: Job, pods: readonly Pod[]): JobPhase {
  const { active, ready, failed, succeeded } = job.status;
  const restarted = pods.some(pod =>
    containersOf(pod).some(
      ({ role, status }) => role !== 'sidecar' && status.restartCount,
    ),
  );
  if (failed || restarted) return 'retrying';
  if (succeeded || ready || pods.some(hasStarted)) return 'running';
  // Pending pods count as active, so only pods that were seen, or no pod at all, prove that nothing began.
  return active && pods.length === 0 ? 'running' : 'never-started';
}

/**
 * The one classifier for everything that shows or waits on a Job. Pass the pods that are known; it works without them.
 * @public
 */
export function classifyJob(
  job: Job,
  pods: readonly Pod[],
  now: number,
): JobState {
  const failed = trueCondition(job, 'Failed');
  if (failed) return { phase: 'failed', terminal: true, condition: failed };
  const complete = trueCondition(job, 'Complete');
  if (complete)
    return { phase: 'complete', terminal: true, condition: complete };

  // Since Kubernetes 1.31 the outcome is decided first, and made final only once every pod has stopped.
  const failing = trueCondition(job, 'FailureTarget');
  const condition = failing ?? trueCondition(job, 'SuccessCriteriaMet');
  if (condition) {
    const grace =
      (job.spec.template?.spec?.terminationGracePeriodSeconds ??
        DEFAULT_GRACE_SECONDS) * SECOND;
    if (isOlder(condition.lastTransitionTime, grace + STOPPING_MARGIN, now)) {
      return { phase: 'stuck-stopping', terminal: false, condition };
    }
    return {
      phase: failing ? 'failing' : 'completing',
      terminal: false,
      condition,
    };
  }

  const suspended =
    job.spec.suspend ?? Boolean(trueCondition(job, 'Suspended'));
  if (suspended || job.spec.parallelism === 0)
    return { phase: 'suspended', terminal: false };
  return { phase: activePhase(job, pods), terminal: false };
}

/** Complete or Failed. */
export function hasEnded(job: ClusterObject): boolean {
  return Boolean(
    trueCondition(job, 'Complete') ?? trueCondition(job, 'Failed'),
  );
}
