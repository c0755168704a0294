import { type Ref, refKey, toRef } from '../../model/Ref';
import { compareText, uniqueBy } from '../../model/util/collections';
import { counted } from '../../model/util/wording';
import type { PlanStep, WaitCondition, WaitStep } from './Plan';

/** Longer than Flux allows an uninstall, and than most grace periods. */
const REMOVAL_TIMEOUT_SECONDS = 15 * 60;
/** Long enough for a controller that watches to answer. One that only polls takes longer, and the plan warns of it. */
export const COME_BACK_SECONDS = 3;
/** For how long an ApplicationSet has to leave an Application alone before that counts. */
export const SET_ANSWER_SECONDS = 20;

export function sortedRefs(objects: Iterable<Ref>) {
  return uniqueBy(objects, refKey)
    .sort((a, b) => compareText(refKey(a), refKey(b)))
    .map(toRef);
}

export function waitUntilGone(
  about: Ref,
  objects: Iterable<Ref>,
  why?: string,
): WaitStep {
  const refs = sortedRefs(objects);
  return {
    verb: 'wait',
    ref: toRef(about),
    why:
      why ??
      `Verify that ${
        refs.length === 1
          ? 'it has'
          : `all ${counted(refs.length, 'object')} have`
      } gone.`,
    until: { type: 'gone', refs },
    timeoutSeconds: REMOVAL_TIMEOUT_SECONDS,
  };
}

export function verifyStaysGone(about: Ref, objects: Iterable<Ref>): WaitStep {
  return {
    verb: 'wait',
    ref: toRef(about),
    why: 'Verify that nothing comes back.',
    until: {
      type: 'stays-gone',
      refs: sortedRefs(objects),
      seconds: COME_BACK_SECONDS,
    },
  };
}

export type OutOfGit = Extract<WaitCondition, { type: 'out-of-git' }>;

export function isGitWait<T extends PlanStep>(
  step: T,
): step is T & WaitStep & { until: OutOfGit } {
  return step.verb === 'wait' && step.until.type === 'out-of-git';
}
