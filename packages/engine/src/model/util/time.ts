import { counted } from './wording';

export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

/** Milliseconds from a timestamp to now. Without a timestamp, no time is known to have passed. */
export function ageOf(timestamp: string | undefined, now: number): number {
  return timestamp ? now - Date.parse(timestamp) : 0;
}

/** For a failure that a controller has stated: without a timestamp, there is no ground to call it fresh. */
export function hasLasted(
  since: string | undefined,
  grace: number,
  now: number,
): boolean {
  return since === undefined || ageOf(since, now) > grace;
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

export function earliest(
  timestamps: readonly (string | undefined)[],
): string | undefined {
  return timestamps.reduce(
    (first, next) =>
      !first || (next && Date.parse(next) < Date.parse(first)) ? next : first,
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
