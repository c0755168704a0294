import type { CustomObject } from '../../cluster/fields/CustomObject';
import type { ClusterGraph } from '../../cluster/graph/ClusterGraph';
import {
  FRESH_GRACE,
  type ResourceState,
} from '../../cluster/health/judgeResource';
import { falseCondition, trueCondition } from '../../model/util/conditions';
import {
  earliest,
  hasLasted,
  HOUR,
  isOlder,
  latest,
  MINUTE,
} from '../../model/util/time';
import { standingWarningOf } from '../rule/standingWarningOf';

/** "Not ready", with no failure named, is also what a restart looks like. */
const UNREADY_GRACE = 5 * MINUTE;
/** Cloud databases and clusters do take most of an hour. */
const PROGRESS_LIMIT = 2 * HOUR;

/** When the state began. Not every operator puts a time on its conditions. */
export function startOf(
  graph: ClusterGraph,
  object: CustomObject,
  { signals, described }: ResourceState,
): string | undefined {
  const times = signals.map(
    ({ condition, field = '' }) =>
      condition?.lastTransitionTime ??
      (described?.means === 'stale'
        ? object.status.fields?.[field]
        : undefined),
  );
  const stated =
    (described?.since && object.status.fields?.[described.since]) ||
    (earliest(times) ??
      (described?.means === 'working'
        ? falseCondition(object, 'Ready')?.lastTransitionTime
        : undefined));
  // A default condition dates from 1970.
  if (stated) return latest([stated, object.creationTimestamp]);
  if (described?.means === 'working')
    return trueCondition(object, 'Ready')
      ? undefined
      : object.creationTimestamp;
  return described && standingWarningOf(graph, object)?.firstSeen;
}

/** Whether a state has lasted long enough for a finding of its own. */
export function hasStood(
  object: CustomObject,
  { health, signals, described }: ResourceState,
  since: string | undefined,
  now: number,
): boolean {
  if (described?.fault === 'relayed') return false;
  const limit =
    described?.minutes === undefined ? undefined : described.minutes * MINUTE;
  if (health === 'progressing') {
    if (described) return limit !== undefined && isOlder(since, limit, now);
    return signals.some(
      ({ condition }) =>
        condition?.type === 'Ready' &&
        isOlder(condition.lastTransitionTime, PROGRESS_LIMIT, now),
    );
  }
  const grace =
    limit ??
    (described || signals[0].meaning === 'failed' ? undefined : UNREADY_GRACE);
  return (
    hasLasted(object.creationTimestamp, FRESH_GRACE, now) &&
    (grace === undefined || hasLasted(since, grace, now))
  );
}
