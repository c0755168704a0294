import type { ClusterObject } from '../../model/ClusterObject';
import { boolean, message, object, type Read, timestamp } from './readers';

/** On a GitOps object that a rollback has paused. Its value is a `PauseMark` as JSON. */
export const PAUSE_ANNOTATION = 'reconciliation-health/pause';

export const automatedSync = object({
  enabled: boolean,
  selfHeal: boolean,
  prune: boolean,
  allowEmpty: boolean,
});

const readMark = object({
  at: timestamp,
  /** The workload that was rolled back, as `Kind/name`. */
  workload: message,
  /** What it was applying then. */
  revision: message,
  /** The automatic sync that was turned off. */
  automated: automatedSync,
});

export type PauseMark = Read<typeof readMark>;

/** The mark stays behind where someone resumes by other means, so it does not say that the pause still holds. */
export function pauseMarkOf({
  annotations,
}: ClusterObject): PauseMark | undefined {
  const text = annotations[PAUSE_ANNOTATION];
  try {
    return text ? readMark(JSON.parse(text)) : undefined;
  } catch {
    return undefined;
  }
}
