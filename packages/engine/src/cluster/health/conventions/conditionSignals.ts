import type { Condition } from '../../../model/ClusterObject';
import { timeOf } from '../../../model/util/time';
import type { CustomObject } from '../../fields/CustomObject';
import type { Meaning, Signal } from './Signal';
import {
  isPositiveType,
  meaningOfState,
  soundsFailed,
  soundsPaused,
  soundsUnready,
  soundsWorking,
  wordsOf,
} from './vocabulary';

/** Types that speak for the whole object, and not for a step or a feature. */
const SUMMARY =
  /^(?:ready|available|healthy|succeeded|synced|reconciled|valid|accepted|admitted|programmed|resolved refs)$/;
const OPTIONAL =
  /\b(?:disabled|not (?:required|needed|configured|enabled|requested|applicable))\b/;
/** `Progressing=True` stays on after a rollout, as on a Deployment. */
const SETTLED =
  /\b(?:available|completed?|succeeded|success(?:ful)?|running)\b/;

/** Too vague for an alarm, but nothing that a healthy object says of itself. */
const WARNING =
  /\b(?:warnings?|pressure|blocked|drift(?:ed)?|outdated|out of sync|stale|missing|unknown)\b/;
/** Not ready, and not meant to be. */
const AT_REST =
  /^(?:disabled|inactive|idle|sleeping|scaled (?:down|to zero)|completed?|succeeded|finished)$/;

function whenTrue(type: string, reason: string): Meaning | undefined {
  if (soundsFailed(type)) return 'failed';
  if (soundsUnready(type)) return soundsWorking(reason) ? 'working' : 'unready';
  if (/^(?:paused|suspended|hibernated|stopped)$/.test(type)) return 'paused';
  if (WARNING.test(type) && !/\bnot? /.test(type)) return 'doubtful';
  // A run may be complete because it has failed.
  if (isPositiveType(type) || type === 'running') {
    if (!soundsFailed(reason))
      return /\bpartial(?:ly)?\b/.test(reason) ? 'doubtful' : 'fine';
    return /\b(?:failed|failure|error)$/.test(reason) ? 'failed' : 'doubtful';
  }
  if (soundsWorking(type) && !SETTLED.test(reason)) return 'working';
  return soundsFailed(reason) ? 'doubtful' : undefined;
}

function whenFalse(
  type: string,
  reason: string,
  { severity, message }: Condition,
  isReady: boolean,
): Meaning | undefined {
  if (type === 'progressing')
    return soundsFailed(reason) ? 'failed' : undefined;
  const isSummary = SUMMARY.test(type);
  if (!isPositiveType(type)) {
    if (soundsFailed(type) || !soundsFailed(reason)) return undefined;
    return isReady ? 'doubtful' : 'unready';
  }
  // Beside a good summary, a lesser severity marks a condition that does not count towards it.
  if (isReady && (severity === 'Info' || severity === 'Warning'))
    return undefined;
  if (severity === 'Info') return 'working';
  if (severity === 'Error' || soundsFailed(reason)) return 'failed';
  if (soundsPaused(reason)) return 'paused';
  if (!isSummary && OPTIONAL.test(reason)) return undefined;
  if (!isSummary && isReady)
    return /\b(?:healthy|synced|valid)$/.test(type) ||
      soundsFailed(wordsOf(message))
      ? 'doubtful'
      : undefined;
  if (AT_REST.test(reason)) return 'doubtful';
  if (soundsWorking(reason)) return 'working';
  if (soundsFailed(wordsOf(message))) return 'failed';
  if (/\bcompleted?$/.test(type)) return 'working';
  return isSummary || /\b(?:ready|healthy)$/.test(type)
    ? 'unready'
    : 'doubtful';
}

function meaningOf(
  condition: Condition,
  ready: Condition | undefined,
): Meaning | undefined {
  const type = wordsOf(condition.type);
  const reason = wordsOf(condition.reason);
  // Some operators only ever add conditions, so a failure from before it became ready is history.
  if (
    /^(?:failed|failure|error)$/.test(type) &&
    condition.lastTransitionTime &&
    timeOf(condition.lastTransitionTime) < timeOf(ready?.lastTransitionTime)
  )
    return undefined;
  switch (condition.status) {
    case 'True':
      return whenTrue(type, reason);
    case 'False':
      return whenFalse(type, reason, condition, Boolean(ready));
    case 'Unknown':
      if (!SUMMARY.test(type))
        return !ready && isPositiveType(type) ? 'doubtful' : undefined;
      return soundsFailed(reason) ? 'unready' : 'working';
    case undefined:
      return soundsFailed(type) ? 'failed' : undefined;
    default:
      return meaningOfState(condition.status) ?? 'doubtful';
  }
}

export function conditionSignals({ spec, status }: CustomObject): Signal[] {
  const { conditions = [], partConditions = [] } = status;
  const ready = conditions.find(
    condition => condition.type === 'Ready' && condition.status === 'True',
  );
  // An object that calls itself ready has weighed its parts already.
  return [...conditions, ...(ready ? [] : partConditions)].flatMap(
    condition => {
      // Nothing is available of what was scaled to zero.
      if (
        spec.replicas === 0 &&
        condition.type === 'Available' &&
        condition.status === 'False'
      )
        return [];
      const meaning = meaningOf(condition, ready);
      return meaning ? [{ meaning, condition }] : [];
    },
  );
}
