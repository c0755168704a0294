import { ClusterObject } from '../../model/ClusterObject';
import { ageOf, HOUR } from '../../model/util/time';

/** On what a decommission has switched off for a trial. The value is when the trial ends. */
export const TRIAL_ANNOTATION = 'reconciliation-health/trial-until';

/** A DaemonSet has no count of pods, so it is switched off by asking for a node with this label. */
export const NO_NODE_LABEL = 'reconciliation-health/switched-off';

/** The trial begins a little after its mark is made. Beyond that, a mark that was left behind must not hide trouble. */
const GRACE = HOUR;

export function trialEndOf(
  { annotations }: ClusterObject,
  now: number,
): string | undefined {
  const until = annotations[TRIAL_ANNOTATION];
  return until && ageOf(until, now) < GRACE ? until : undefined;
}
