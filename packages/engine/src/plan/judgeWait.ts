import { passedTest } from '../cluster/health/conventions/passedTest';
import {
  isReconciled,
  pauseFieldOf,
} from '../cluster/health/gitops/Reconciled';
import { Application } from '../cluster/kinds/argo/Application';
import { ApplicationSet } from '../cluster/kinds/argo/ApplicationSet';
import { HelmRelease } from '../cluster/kinds/flux/HelmRelease';
import { named, titled } from '../cluster/kinds/named';
import { PersistentVolume } from '../cluster/kinds/storage/PersistentVolume';
import { hasEnded } from '../cluster/kinds/workloads/classifyJob';
import { ControllerRevision } from '../cluster/kinds/workloads/ControllerRevision';
import { Deployment } from '../cluster/kinds/workloads/Deployment';
import { Job } from '../cluster/kinds/workloads/Job';
import { Pod } from '../cluster/kinds/workloads/Pod';
import { ReplicaSet } from '../cluster/kinds/workloads/ReplicaSet';
import { isRolling } from '../cluster/kinds/workloads/workloadKinds';
import { buildContext } from '../diagnose/buildContext';
import type { ClusterObject } from '../model/ClusterObject';
import { type GroupKind, type Ref, refKey } from '../model/Ref';
import { conditionOf, isOutdated } from '../model/util/conditions';
import { runToEnd } from '../model/util/runToEnd';
import { SECOND } from '../model/util/time';
import { excerpt, listed, sentences } from '../model/util/wording';
import { whySetMayGenerate } from './component/applicationSets';
import {
  retriesEarlierRevision,
  whyArgoWouldMissTheChange,
} from './component/argoParents';
import { wouldRecreate } from './component/sharedParents';
import type {
  PlanStep,
  WaitCondition,
  WaitOutcome,
  WaitStep,
} from './draft/Plan';
import type { OutOfGit } from './draft/waitSteps';
import { describeArgoDeletion, hooksOutcome } from './judgeArgoDeletion';
import { judgeUnlock } from './judgeUnlock';
import { offOutcome, onOutcome, trialOutcome } from './trial/trialOutcomes';
import { refreshOutcome, syncOutcome } from './waits/argoOutcomes';
import { bindingOutcome, reattachOutcome } from './waits/bindingOutcomes';
import { reconcileOutcome, releaseOutcome } from './waits/fluxOutcomes';
import { judgeTeardown } from './waits/judgeTeardown';
import { done, failed, unknown, waiting } from './waits/outcomes';
import { replacementOutcome, rolloutOutcome } from './waits/podOutcomes';

/**
 * The names to read, whatever their UID is now, before a wait can be judged.
 * @public
 */
export function refsToPoll({ ref, until }: WaitStep): Ref[] {
  if (
    until.type === 'gone' ||
    until.type === 'stays-gone' ||
    until.type === 'trial'
  )
    return until.refs;
  if (until.type === 'out-of-git') return [until.parent, ...until.refs];
  return until.type === 'bound-again' || until.type === 'bound'
    ? [ref, until.claim]
    : [ref];
}

/**
 * The lists to read as well, in the namespace of the step's object, and after that object.
 * @public
 */
export function listsToPoll({
  ref,
  until,
}: WaitStep): { kind: GroupKind; selector: string }[] {
  if (until.type === 'job-ended')
    return [{ kind: Pod, selector: `job-name=${ref.name}` }];
  if (
    !('selector' in until) ||
    (!until.selector && until.type === 'switched-on')
  )
    return [];
  return [
    ref.kind === Deployment.kind ? ReplicaSet : ControllerRevision,
    Pod,
  ].map(kind => ({ kind, selector: until.selector }));
}

const OUTCOME_WAITS: readonly WaitCondition['type'][] = [
  'job-ended',
  'request-handled',
  'release-settled',
  'reconciled',
  'refreshed',
  'synced',
];

/**
 * Whether the step waits to hear how someone else's work has ended. That it never heard is no failure of that work.
 * @public
 */
export function awaitsOutcome(step: PlanStep): boolean {
  return step.verb === 'wait' && OUTCOME_WAITS.includes(step.until.type);
}

function jobOutcome(
  job: Job,
  found: readonly ClusterObject[],
  now: Date,
): WaitOutcome {
  const pods = found.filter(({ owners }) =>
    owners.some(({ uid }) => uid === job.uid),
  );
  const { state, detail } = judgeTeardown([job, ...pods], now);
  if (state === 'succeeded') return done(detail);
  return state === 'failed' && hasEnded(job) ? failed(detail) : waiting(detail);
}

function observedOutcome(object: ClusterObject): WaitOutcome {
  if (pauseFieldOf(object))
    return failed(
      `Something has suspended ${named(
        object,
      )} again. If Git does, resume it there.`,
    );
  return isRolling(object) && isOutdated(object)
    ? waiting('Its controller has not seen the change yet.')
    : done(`${titled(object)} is not suspended.`);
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
 * Judges a wait step. `found` holds what exists under the names of `refsToPoll` and in `listsToPoll`; where a read failed, do not call it.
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
  if (until.type === 'trial')
    return trialOutcome(until, found, now - clock.startedAt.getTime());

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
    // A Job that was resumed can end, and meet its TTL, at once.
    return awaitsOutcome(step) || ref.kind === Job.kind
      ? unknown(
          `${titled(
            ref,
          )} was removed before its outcome was seen. It may have succeeded, so look at what it was to do before you repeat it.`,
        )
      : failed(`${titled(ref)} has been removed.`);
  if (until.type === 'observed') return observedOutcome(object);
  if ('selector' in until) {
    const context = runToEnd(
      buildContext(
        { objects: found, coverage: [{ ...ReplicaSet, namespaces: 'all' }] },
        clock,
      ),
    );
    if (until.type === 'switched-off') return offOutcome(object, context);
    if (until.type === 'switched-on') return onOutcome(object, context);
    if (until.type === 'pod-replaced')
      return replacementOutcome(object, until, context);
    if (isRolling(object)) return rolloutOutcome(object, until, context);
  }
  if (
    until.type === 'reconciled' &&
    isReconciled(object) &&
    !Application.is(object)
  )
    return reconcileOutcome(object, until.token, now);
  if (until.type === 'refreshed' && Application.is(object))
    return refreshOutcome(object);
  if (until.type === 'synced' && Application.is(object))
    return syncOutcome(object, until);
  if (until.type === 'release-unlocked') return judgeUnlock(object);
  if (until.type === 'job-ended' && Job.is(object))
    return jobOutcome(object, found, clock.now);
  if (until.type === 'bound-again' && PersistentVolume.is(object))
    return bindingOutcome(
      object,
      until,
      byKey.get(refKey(until.claim)),
      now - clock.startedAt.getTime(),
    );
  if (until.type === 'bound')
    return reattachOutcome(object, until.claim, byKey.get(refKey(until.claim)));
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
