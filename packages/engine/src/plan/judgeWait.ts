import { passedTest } from '../cluster/health/conventions/passedTest';
import { Application } from '../cluster/kinds/argo/Application';
import { ApplicationSet } from '../cluster/kinds/argo/ApplicationSet';
import { classifyRelease } from '../cluster/kinds/flux/classifyRelease';
import { HelmRelease } from '../cluster/kinds/flux/HelmRelease';
import { named, titled } from '../cluster/kinds/named';
import { PersistentVolume } from '../cluster/kinds/storage/PersistentVolume';
import { PersistentVolumeClaim } from '../cluster/kinds/storage/PersistentVolumeClaim';
import { classifyJob } from '../cluster/kinds/workloads/classifyJob';
import { Job } from '../cluster/kinds/workloads/Job';
import { retentionOf } from '../cluster/retentionOf';
import { failureReason } from '../diagnose/jobs/jobFailure';
import type { ClusterObject } from '../model/ClusterObject';
import { type Ref, refKey } from '../model/Ref';
import { conditionOf } from '../model/util/conditions';
import { SECOND } from '../model/util/time';
import { code, excerpt, listed, sentences } from '../model/util/wording';
import { whySetMayGenerate } from './component/applicationSets';
import {
  retriesEarlierRevision,
  whyArgoWouldMissTheChange,
} from './component/argoParents';
import { wouldRecreate } from './component/sharedParents';
import type { WaitCondition, WaitOutcome, WaitStep } from './draft/Plan';
import type { OutOfGit } from './draft/waitSteps';
import { judgeUnlock } from './judgeUnlock';
import { describeArgoDeletion, hooksOutcome } from './judgeArgoDeletion';

const waiting = (detail: string): WaitOutcome => ({ state: 'waiting', detail });
const done = (detail: string): WaitOutcome => ({ state: 'done', detail });
const failed = (detail: string): WaitOutcome => ({ state: 'failed', detail });

/**
 * The names to read, whatever their UID is now, before a wait can be judged.
 * @public
 */
export function refsToPoll({ ref, until }: WaitStep): Ref[] {
  if (until.type === 'gone' || until.type === 'stays-gone') return until.refs;
  if (until.type === 'out-of-git') return [until.parent, ...until.refs];
  return until.type === 'bound-again' ? [ref, until.claim] : [ref];
}

function jobOutcome(job: Job, now: number): WaitOutcome {
  const { phase, condition } = classifyJob(job, [], now);
  if (phase === 'complete') return done(`${titled(job)} succeeded.`);
  if (phase === 'failed')
    return failed(`${titled(job)} failed ${failureReason(job, condition)}.`);
  return waiting(
    phase === 'never-started'
      ? `${titled(job)} has no pod yet.`
      : `${titled(job)} is ${phase.replace('-', ' while ')}.`,
  );
}

function releaseOutcome(release: HelmRelease, now: number): WaitOutcome {
  const state = classifyRelease(release, now);
  const ready = conditionOf(release, 'Ready');
  const words = ready?.message
    ? ` Flux says ${excerpt(ready.message, 300)}.`
    : '';
  if (state === 'ready') return done(`${titled(release)} is ready.`);
  if (
    ['progressing', 'source-not-ready', 'dependency-not-ready'].includes(
      state,
    ) ||
    ready?.status === 'Unknown'
  ) {
    return waiting(`Flux is working on ${named(release)}.${words}`);
  }
  if (state === 'suspended' || state === 'uninstalling')
    return failed(
      `${titled(release)} is now ${state}, so there will be no outcome.`,
    );
  // With retries left the next attempt may succeed; a release that retries for ever has had its answer.
  const retries = [release.spec.install, release.spec.upgrade].map(
    action => action?.remediation?.retries ?? 0,
  );
  const hasFiniteRetries =
    (state === 'retrying' || state === 'rolled-back') &&
    retries.some(count => count > 0);
  return hasFiniteRetries
    ? waiting(`An attempt failed, and Flux will try again.${words}`)
    : failed(`${titled(release)} failed again.${words}`);
}

function bindingOutcome(
  volume: ClusterObject,
  {
    claim: old,
    orNeverFreed,
    seconds = 0,
  }: Extract<WaitCondition, { type: 'bound-again' }>,
  claim: ClusterObject | undefined,
  waitedMs: number,
): WaitOutcome {
  if (orNeverFreed && claim && claim.uid === old.uid)
    return claim.deletionTimestamp
      ? waiting(`${titled(old)} is being deleted.`)
      : done(`${titled(old)} was not removed.`);
  if (orNeverFreed && !claim) {
    if (waitedMs < seconds * SECOND)
      return waiting(`${titled(old)} has gone, and has not come back so far.`);
    return done(
      `${titled(old)} has gone, and ${named(volume)} is ${
        retentionOf(volume)?.reservedFor
          ? 'reserved for the next'
          : 'retained, but not reserved'
      }.`,
    );
  }
  if (
    !claim ||
    !PersistentVolumeClaim.is(claim) ||
    claim.uid === old.uid ||
    claim.status.phase !== 'Bound'
  ) {
    return waiting(
      `${titled(volume)} is reserved, and waits for ${named(old)}.`,
    );
  }
  return claim.spec.volumeName === volume.name
    ? done(`${titled(volume)} is bound to the new ${named(claim)}.`)
    : failed(
        `The new ${named(claim)} got volume ${code(
          claim.spec.volumeName ?? '',
        )} instead. The data is safe on ${named(volume)}, but is not in use.`,
      );
}

function gitOutcome(
  { parent: parentRef, refs }: OutOfGit,
  byKey: ReadonlyMap<string, ClusterObject>,
): WaitOutcome {
  const parent = byKey.get(refKey(parentRef));
  if (!parent || parent.deletionTimestamp) return done('It is out of Git.');
  const liveOf = (ref: Ref) => byKey.get(refKey(ref));
  const wanted = refs.filter(ref => wouldRecreate(parent, ref, liveOf(ref)));
  const obstacle = Application.is(parent) && whyArgoWouldMissTheChange(parent);
  const detail = ApplicationSet.is(parent)
    ? refs.map(ref => whySetMayGenerate(parent, ref, liveOf(ref))).find(Boolean)
    : wanted.length > 0 &&
      sentences(
        `${titled(parent)} still has ${listed(wanted.map(named))}.`,
        obstacle && `It would not see the change, because ${obstacle}.`,
      );
  if (detail) return waiting(detail);
  // What is being deleted may be all that the parent's sync waits for.
  return retriesEarlierRevision(parent) &&
    !refs.some(ref => liveOf(ref)?.deletionTimestamp)
    ? waiting(
        `${titled(
          parent,
        )} is retrying the sync of an earlier revision. Terminate that in Argo CD, or let it end.`,
      )
    : done('It is out of Git.');
}

/**
 * Judges a wait step. `found` holds what exists under the names of `refsToPoll`; where a read failed, do not call it.
 * @public
 */
export function judgeWait(
  step: WaitStep,
  found: readonly ClusterObject[],
  clock: { now: Date; startedAt: Date },
): WaitOutcome {
  const now = clock.now.getTime();
  const byKey = new Map(found.map(object => [object.key, object]));
  const { until, ref } = step;
  if (until.type === 'gone') {
    const left = until.refs.filter(
      one => byKey.has(refKey(one)) && byKey.get(refKey(one))?.uid === one.uid,
    );
    return left.length > 0
      ? waiting(
          sentences(
            `Still there: ${listed(left.map(named))}.`,
            ...left.map(one => describeArgoDeletion(byKey.get(refKey(one)))),
          ),
        )
      : done('Gone.');
  }
  if (until.type === 'stays-gone') {
    const back = until.refs.filter(one => byKey.has(refKey(one)));
    if (back.length > 0)
      return failed(`Something has created ${listed(back.map(named))} again.`);
    return now - clock.startedAt.getTime() < until.seconds * SECOND
      ? waiting('Nothing has come back so far.')
      : done('Nothing came back.');
  }

  if (until.type === 'out-of-git') return gitOutcome(until, byKey);

  const object = byKey.get(refKey(ref));
  if (until.type === 'hooks-ended')
    return hooksOutcome(ref, object, {
      now,
      startedAt: clock.startedAt.getTime(),
    });
  if (until.type === 'sync-ended') {
    return object && Application.is(object) && object.spec.operation
      ? waiting(`${titled(ref)} is still syncing.`)
      : done('No sync is running.');
  }
  if (until.type === 'status') {
    if (!object || object.uid !== ref.uid)
      return (until.orGone ? done : failed)(`${titled(ref)} has gone.`);
    return passedTest(object, until.tests)
      ? done(`${titled(ref)} confirms it.`)
      : waiting(`${titled(ref)} does not confirm it yet.`);
  }
  if (until.type === 'not-removed')
    return object && object.uid === ref.uid && !object.deletionTimestamp
      ? done(`${titled(ref)} was not removed.`)
      : failed(
          `${titled(
            ref,
          )} was removed, and a new one starts empty. The data is retained on ${named(
            until.data,
          )}. Reattach it.`,
        );
  if (until.type === 'replaced')
    return object && object.uid !== ref.uid
      ? done(`${titled(ref)} is back.`)
      : waiting(`${titled(ref)} is not back yet.`);
  if (!object || (ref.uid && object.uid !== ref.uid))
    return failed(`${titled(ref)} was removed before its outcome was seen.`);
  if (until.type === 'release-unlocked') return judgeUnlock(object);
  if (until.type === 'job-ended' && Job.is(object))
    return jobOutcome(object, now);
  if (until.type === 'bound-again' && PersistentVolume.is(object))
    return bindingOutcome(
      object,
      until,
      byKey.get(refKey(until.claim)),
      now - clock.startedAt.getTime(),
    );
  if (until.type === 'release-settled' && HelmRelease.is(object))
    return releaseOutcome(object, now);
  if (until.type !== 'request-handled' || !HelmRelease.is(object))
    return failed(
      `${titled(ref)} is not of the kind that this step waits for.`,
    );

  const { lastHandledReconcileAt, lastHandledForceAt } = object.status;
  if (lastHandledForceAt === until.token)
    return done('Flux has handled the request.');
  return lastHandledReconcileAt === until.token
    ? failed(
        `Flux took the request, but stopped before it could force an attempt: ${excerpt(
          conditionOf(object, 'Ready')?.message ?? 'it gives no reason',
        )}.`,
      )
    : waiting('Flux has not confirmed the request yet.');
}
