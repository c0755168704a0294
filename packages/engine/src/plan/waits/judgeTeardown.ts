import { named, titled } from '../../cluster/kinds/named';
import { classifyJob } from '../../cluster/kinds/workloads/classifyJob';
import { containersOf } from '../../cluster/kinds/workloads/containersOf';
import { Job } from '../../cluster/kinds/workloads/Job';
import { Pod } from '../../cluster/kinds/workloads/Pod';
import { failureReason } from '../../diagnose/jobs/jobFailure';
import { describeExit, failedExitOf } from '../../diagnose/pods/containerExit';
import type { ClusterObject } from '../../model/ClusterObject';
import { isDefined } from '../../model/util/collections';
import { conditionOf } from '../../model/util/conditions';
import { byNewest } from '../../model/util/time';
import { code, excerpt, sentences } from '../../model/util/wording';

/** @public */
export interface TeardownOutcome {
  /** `image-missing` and `not-starting` may still pass. How long to put up with them is the caller's choice. */
  state:
    | 'running'
    | 'succeeded'
    | 'failed'
    | 'unknown'
    | 'image-missing'
    | 'not-starting';
  /** Names stand between backticks. */
  detail: string;
}

const IMAGE_TROUBLE = /^(?:ErrImage|ImagePullBackOff|InvalidImageName)/;

function whyNotStarted(job: Job, pod: Pod | undefined): TeardownOutcome {
  const waiting = (pod ? containersOf(pod) : []).filter(
    ({ status }) => status.state?.waiting,
  );
  const unpulled = waiting.find(({ status }) =>
    IMAGE_TROUBLE.test(status.state?.waiting?.reason ?? ''),
  );
  if (unpulled)
    return {
      state: 'image-missing',
      detail: `${titled(job)} cannot pull the image ${code(
        unpulled.spec?.image ?? unpulled.name,
      )}.`,
    };
  const cause =
    waiting.map(({ status }) => status.state?.waiting?.message).find(Boolean) ??
    (pod && conditionOf(pod, 'PodScheduled')?.message);
  return {
    state: 'not-starting',
    detail: `${
      pod
        ? `The pod of ${named(job)} has not started`
        : `${titled(job)} has no pod`
    }${cause ? `: ${excerpt(cause)}` : ''}.`,
  };
}

/**
 * Judges one attempt of a teardown step, from its Job and that Job's pods.
 * @public
 */
export function judgeTeardown(
  found: readonly ClusterObject[],
  now: Date,
): TeardownOutcome {
  const job = found.find(Job.is);
  if (!job)
    return {
      state: 'unknown',
      detail:
        'The Job was removed before its outcome was seen, so it may have succeeded.',
    };
  const pods = found.filter(Pod.is).sort(byNewest);
  const { phase, condition } = classifyJob(job, pods, now.getTime());
  const exit = pods.map(failedExitOf).find(isDefined);
  const withCause = (ending: string) =>
    sentences(
      `${titled(job)} ${ending}.`,
      exit && `Its ${describeExit(exit)}.`,
    );

  if (phase === 'complete')
    return {
      state: 'succeeded',
      detail: `${titled(job)} succeeded${
        pods.some(pod => pod.status.phase === 'Succeeded')
          ? ', with exit code 0'
          : ''
      }.`,
    };
  if (phase === 'failed')
    return {
      state: 'failed',
      detail: withCause(`failed ${failureReason(job, condition)}`),
    };
  if (phase === 'stuck-stopping')
    return { state: 'failed', detail: withCause('cannot stop its pods') };
  // The pod of a retry may be the one that cannot start, and an init container may be at work in a pending one.
  const isPending =
    pods[0]?.status.phase === 'Pending' &&
    !containersOf(pods[0]).some(
      ({ role, status }) => role === 'init' && status.state?.running,
    );
  if (
    phase !== 'suspended' &&
    (isPending || (pods.length === 0 && phase !== 'running'))
  )
    return whyNotStarted(job, pods[0]);
  return {
    state: 'running',
    detail: withCause(`is ${phase === 'never-started' ? 'starting' : phase}`),
  };
}
