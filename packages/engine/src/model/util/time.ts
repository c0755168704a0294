import { currentRun, noteDeadline } from '../tracking/Run';
import { counted } from './wording';

export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

// Rules compare with the clock only through these, which note when the answer will change. The linter sees to that.

/**
 * Whether a time, in milliseconds since the epoch, is now or earlier.
 * @public
 */
export function hasCome(time: number, now: number): boolean {
  if (time > now) noteDeadline(time);
  return time <= now;
}

/** @public */
export function isPast(time: number, now: number): boolean {
  return hasCome(Math.floor(time) + 1, now);
}

/** Without a timestamp, no time is known to have passed. */
export function isOlder(
  timestamp: string | undefined,
  age: number,
  now: number,
): boolean {
  return timestamp ? isPast(Date.parse(timestamp) + age, now) : age < 0;
}

export function isYounger(
  timestamp: string | undefined,
  age: number,
  now: number,
): boolean {
  if (!timestamp) return age > 0;
  const time = Date.parse(timestamp) + age;
  return !Number.isNaN(time) && !hasCome(time, now);
}

/** For a failure that a controller has stated: without a timestamp, there is no ground to call it fresh. */
export function hasLasted(
  since: string | undefined,
  grace: number,
  now: number,
): boolean {
  return since === undefined || isOlder(since, grace, now);
}

/** The present as a timestamp, for something that is seen for the first time. */
export function stampOf(now: number): string {
  const run = currentRun();
  if (run) run.isFleeting = true;
  return new Date(now).toISOString();
}

const unitLengths: Record<string, number> = {
  ms: 1,
  s: SECOND,
  m: MINUTE,
  h: HOUR,
  d: DAY,
};

/** Reads a Go duration such as `1m30s`, and the days that Argo CD also takes. */
export function parseDuration(text: string | undefined): number | undefined {
  const parts = [...(text ?? '').matchAll(/(\d+(?:\.\d+)?)(ms|s|m|h|d)/g)];
  if (parts.length === 0) return undefined;
  return parts.reduce(
    (sum, [, amount, unit]) => sum + Number(amount) * unitLengths[unit],
    0,
  );
}

export function formatDuration(milliseconds: number): string {
  if (milliseconds >= 2 * HOUR)
    return `${Math.round(milliseconds / HOUR)} hours`;
  if (milliseconds >= 2 * MINUTE)
    return `${Math.round(milliseconds / MINUTE)} minutes`;
  return `${Math.round(milliseconds / SECOND)} seconds`;
}

/** Kubernetes writes them all in one form, in which the text has the order of the time. Parsing costs far more. */
function isBefore(a: string, b: string): boolean {
  return a.length === b.length && a.endsWith('Z') && b.endsWith('Z')
    ? a < b
    : Date.parse(a) < Date.parse(b);
}

export function earliest(
  timestamps: readonly (string | undefined)[],
): string | undefined {
  return timestamps.reduce(
    (first, next) => (!first || (next && isBefore(next, first)) ? next : first),
    undefined,
  );
}

export function latest(
  timestamps: readonly (string | undefined)[],
): string | undefined {
  return timestamps.reduce(
    (last, next) => (timeOf(next) > timeOf(last) ? next : last),
    undefined,
  );
}

/** For sorting: a missing timestamp is older than any other. */
export function timeOf(timestamp: string | undefined): number {
  return timestamp ? Date.parse(timestamp) : 0;
}

/** Sorts objects so that the one created last comes first. */
export function byNewest(
  a: { creationTimestamp?: string },
  b: { creationTimestamp?: string },
): number {
  return timeOf(b.creationTimestamp) - timeOf(a.creationTimestamp);
}

/**
 * In days where it is a whole number of them.
 *
 * @public
 */
export function formatDays(seconds: number): string {
  const days = (seconds * SECOND) / DAY;
  return Number.isInteger(days)
    ? counted(days, 'day')
    : formatDuration(seconds * SECOND);
}
