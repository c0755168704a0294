import type { ClusterObject } from '../../../model/ClusterObject';
import type { OpenFailure } from '../../../model/GitOpsMemory';
import { conditionOf } from '../../../model/util/conditions';
import { earliest, isOlder, MINUTE } from '../../../model/util/time';
import type { RuleContext } from '../../graph/RuleContext';
import {
  Application,
  hasFailedSync,
  isFrozen,
  isSyncRunning,
} from '../../kinds/argo/Application';
import { classifyRelease } from '../../kinds/flux/classifyRelease';
import {
  lastFailedAttemptOf,
  startOfFailedAttempts,
} from '../../kinds/flux/attempts';
import {
  fluxFailureOf,
  isAboutSource,
  isMidAttempt,
} from '../../kinds/flux/fluxHealth';
import { type FluxSource, isFluxSource } from '../../kinds/flux/FluxSource';
import { HelmRelease } from '../../kinds/flux/HelmRelease';
import { Kustomization } from '../../kinds/flux/Kustomization';
import { retriedStateOf } from '../../kinds/flux/retriedStateOf';
import { recall } from './recall';

/** One or two retries are usual where a sync brings a CRD or a webhook with its first users. */
const MANY_RETRIES = 3;
const RETRY_GRACE = 2 * MINUTE;

/** What a status says at one moment. */
interface Reading {
  /**
   * - `failing`: it says what fails.
   * - `retrying`: it shows that an earlier attempt failed, and little else.
   * - `undecided`: it shows neither a failure nor a success.
   */
  state: 'failing' | 'retrying' | 'undecided';
  since?: string;
  isRetry?: boolean;
}

function readKustomization(kustomization: Kustomization): Reading | undefined {
  const ready = conditionOf(kustomization, 'Ready');
  const failure = fluxFailureOf(kustomization);
  if (kustomization.spec.suspend || (!failure && ready?.status === 'True'))
    return undefined;
  const since = startOfFailedAttempts(kustomization);
  if (failure)
    return isAboutSource(failure)
      ? undefined
      : {
          state: 'failing',
          since: earliest([since, failure.lastTransitionTime]),
        };
  return isMidAttempt(ready) && lastFailedAttemptOf(kustomization)
    ? { state: 'retrying', since }
    : { state: 'undecided' };
}

function readRelease(release: HelmRelease, now: number): Reading | undefined {
  const state = classifyRelease(release, now);
  if (retriedStateOf(release, now))
    return {
      state: state === 'progressing' ? 'retrying' : 'failing',
      since: earliest(
        ['Released', 'Ready']
          .map(type => conditionOf(release, type))
          .map(one =>
            one?.status === 'False' ? one.lastTransitionTime : undefined,
          ),
      ),
    };
  return ['progressing', 'retrying', 'dependency-not-ready'].includes(state)
    ? { state: 'undecided' }
    : undefined;
}

function readSource(source: FluxSource): Reading | undefined {
  const failure = !source.spec.suspend && fluxFailureOf(source);
  return failure
    ? { state: 'failing', since: failure.lastTransitionTime }
    : undefined;
}

function readSync(application: Application, now: number): Reading | undefined {
  if (isFrozen(application)) return undefined;
  const {
    retryCount = 0,
    startedAt,
    finishedAt,
    syncResult,
  } = application.status.operationState ?? {};
  if (!isSyncRunning(application)) {
    const error = conditionOf(application, 'SyncError');
    const failedAt = finishedAt ?? error?.lastTransitionTime;
    return error || hasFailedSync(application)
      ? { state: 'failing', since: retryCount > 0 ? startedAt : failedAt }
      : undefined;
  }
  // A sync that waits for its next attempt is Running, and has the end of the last one as `finishedAt`.
  const hasFailedLately = retryCount > 0 && finishedAt !== undefined;
  const stands =
    retryCount >= MANY_RETRIES ||
    (hasFailedLately &&
      (isOlder(startedAt, RETRY_GRACE, now) ||
        syncResult?.resources?.some(
          ({ hookType, hookPhase }) => hookType && hookPhase === 'Failed',
        )));
  return stands
    ? {
        state: hasFailedLately ? 'failing' : 'retrying',
        since: startedAt,
        isRetry: true,
      }
    : { state: 'undecided' };
}

function read(object: ClusterObject, now: number): Reading | undefined {
  if (object.deletionTimestamp) return undefined;
  if (Kustomization.is(object)) return readKustomization(object);
  if (HelmRelease.is(object)) return readRelease(object, now);
  if (Application.is(object)) return readSync(object, now);
  return isFluxSource(object) ? readSource(object) : undefined;
}

/**
 * The failure of a GitOps object that its controller keeps retrying. Each attempt wipes the last one's message and
 * time from the status, so the failure stays open, with its first start, until a success is seen.
 */
export function openFailureOf<T extends ClusterObject>(
  object: T,
  context: RuleContext,
): OpenFailure<T> | undefined {
  const reading = read(object, context.now);
  if (!reading) return undefined;
  // It is remembered under this object's key, and so is of its kind.
  const known = recall(object, context).failure as OpenFailure<T> | undefined;
  if (reading.state === 'undecided') return known;
  return {
    statedBy: reading.state === 'retrying' && known ? known.statedBy : object,
    since: known?.since ?? reading.since,
    // Only a failure that opens during its retries is marked, so that an open finding keeps its form.
    wasRetried: known ? known.wasRetried : reading.isRetry,
  };
}
