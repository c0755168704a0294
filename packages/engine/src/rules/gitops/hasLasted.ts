import { ageOf } from '../../util/time';

/** For a failure that a controller has stated: without a timestamp, there is no ground to call it fresh. */
export function hasLasted(
  since: string | undefined,
  grace: number,
  now: number,
): boolean {
  return since === undefined || ageOf(since, now) > grace;
}
