import { lengthOfRun } from '../../cluster/kinds/workloads/containersOf';
import type { Pod } from '../../cluster/kinds/workloads/Pod';
import { HOUR, isYounger, MINUTE, timeOf } from '../../model/util/time';
import type { ContainerExit } from './containerExit';

/** A crash or two while a dependency starts is ordinary. */
export const RESTARTS_OF_A_LOOP = 3;
/** A kill four times a day is a fault. A program that fails by itself must do so more often, since nodes and dependencies restart too. */
const KILL_INTERVAL = 6 * HOUR;
const CRASH_INTERVAL = 2 * HOUR;
/** In an old pod the average hides what began today, so a short last run and this many restarts count too. */
const SHORT_RUN = 2 * HOUR;
const MANY_KILLS = 5;
const MANY_CRASHES = 20;
/** A program that fails sooner has never started, which is a crash loop while it lasts. */
const REAL_RUN = 2 * MINUTE;
/** A few crashes while a dependency starts are over sooner. */
const MIN_SPAN = 15 * MINUTE;

/** A series of failures is over once it has missed two of its turns. */
export function isStillDue(
  last: string | undefined,
  interval: number,
  now: number,
): boolean {
  return isYounger(last, 2 * interval + 10 * MINUTE, now);
}

/** Whether a container dies at a rate, and still does, however ready it is in between. */
export function keepsDying(
  pod: Pod,
  { container, termination }: ContainerExit,
  wasKilled: boolean,
  now: number,
): boolean {
  const { restartCount = 0 } = container.status;
  const { finishedAt, exitCode, reason } = termination;
  // A worker may end on purpose after so many tasks, and `Unknown` is what a reboot leaves.
  const hasFailed = wasKilled || (exitCode && reason !== 'Unknown');
  if (
    container.role === 'init' ||
    restartCount < RESTARTS_OF_A_LOOP ||
    !finishedAt ||
    !hasFailed
  )
    return false;
  const span =
    timeOf(finishedAt) - timeOf(pod.status.startTime ?? pod.creationTimestamp);
  const average = span / restartCount;
  const length = lengthOfRun(termination);
  const limit = wasKilled ? KILL_INTERVAL : CRASH_INTERVAL;
  if (span < MIN_SPAN || length > limit || (!wasKilled && length < REAL_RUN))
    return false;
  if (average <= limit)
    return isStillDue(
      finishedAt,
      Math.max(length, Math.min(average, 4 * length)),
      now,
    );
  return (
    restartCount >= (wasKilled ? MANY_KILLS : MANY_CRASHES) &&
    length <= SHORT_RUN &&
    isStillDue(finishedAt, length, now)
  );
}
