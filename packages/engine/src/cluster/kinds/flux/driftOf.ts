import type { Condition } from '../../../model/ClusterObject';
import { isOutdated, trueCondition } from '../../../model/util/conditions';
import { hasLasted, MINUTE } from '../../../model/util/time';
import { isRun } from '../workloads/isRun';
import type { HelmRelease } from './HelmRelease';

/** With the mode `enabled`, Flux sets the condition and then corrects the drift. */
const CORRECTION_GRACE = 5 * MINUTE;
const CHANGE = /^([A-Z]\w*)\/(?:([^\s/]+)\/)?([^\s/]+) (removed|changed)\b/gm;

export interface Drift {
  condition: Condition;
  changes: { kind: string; name: string; how: string }[];
}

/** What Flux has found to differ from the release, and has not corrected. */
export function driftOf(release: HelmRelease, now: number): Drift | undefined {
  const condition = trueCondition(release, 'Drifted');
  const { mode } = release.spec.driftDetection ?? {};
  // Flux leaves the condition behind when detection is turned off.
  if (!condition || mode === 'disabled' || isOutdated(release, condition))
    return undefined;
  if (
    mode === 'enabled' &&
    !hasLasted(condition.lastTransitionTime, CORRECTION_GRACE, now)
  )
    return undefined;
  const reported = [...(condition.message ?? '').matchAll(CHANGE)].map(
    ([, kind, , name, how]) => ({ kind, name, how }),
  );
  const changes = reported.filter(
    change => change.how === 'changed' || !isRun(change),
  );
  return changes.length > 0 || reported.length === 0
    ? { condition, changes }
    : undefined;
}
