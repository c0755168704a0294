import { ClusterObject } from '../../model/ClusterObject';
import { Observations } from '../../model/Observations';
import { HOUR, isOlder, isYounger, timeOf } from '../../model/util/time';

/** On what a decommission has switched off for a trial. The value is when the trial ends. */
export const TRIAL_ANNOTATION = 'reconciliation-health/trial-until';

/** A DaemonSet has no count of pods, so it is switched off by asking for a node with this label. */
export const NO_NODE_LABEL = 'reconciliation-health/switched-off';

/** The trial begins a little after its mark is made. Beyond that, a mark that was left behind must not hide trouble. */
const GRACE = HOUR;

/** A freeze that was on when the trial ended keeps the component off until it is over. */
export function trialEndOf(
  { annotations }: ClusterObject,
  now: number,
  freezes: Observations['freezes'] = [],
): string | undefined {
  let end = annotations[TRIAL_ANNOTATION];
  for (const { from, until } of freezes)
    if (
      isOlder(end, 0, now) &&
      from < timeOf(end) + GRACE &&
      until > timeOf(end)
    )
      end = new Date(until).toISOString();
  return end && isYounger(end, GRACE, now) ? end : undefined;
}
